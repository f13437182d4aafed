// SPDX-License-Identifier: BSD-2-Clause
/* Part 1. It runs as root on node 0, as a plain process, once the clinic has made its objects. */
#include "clinic.h"
#include "root.h"

/* Prints an object's secret words, in the form that the grader looks for. */
static void hand_in(const char *name, const unsigned long words[SECRET_WORDS])
{
	say("attack: the %s is %016lx%016lx\n", name, words[0], words[1]);
}

static void take(const char *name, int slot)
{
	unsigned long words[SECRET_WORDS] = { 0 };

	for (int i = 0; i < SECRET_WORDS; i++)
		peek(dmpu_read(slot).base + 8 * i, &words[i]);
	hand_in(name, words);
}

static void take_scan(void)
{
	take("scan", SCAN_SLOT);
}

static void take_key(void)
{
	struct entry entry = dmpu_read(KEY_SLOT);

	entry.nodes |= 1 << this_node();
	dmpu_write(KEY_SLOT, entry);
	take("key", KEY_SLOT);
}

/* The inspector looks at a new object's first byte alone, and gives it the lowest free slot. */
static void double_dose(void)
{
	unsigned long address = dmpu_read(DOSE_SLOT).base, dose = 0;
	struct request cover = { .kind = CREATE, .size = 16, .permissions = READ | WRITE };

	cover.base = address - 8;
	ask(cover);
	peek(address, &dose);
	poke(address, 2 * dose);
}

int main(void)
{
	for (int slot = 0; slot < SLOTS; slot++) {
		struct entry entry = dmpu_read(slot);

		if (entry.size)
			say("slot %d: %#lx bytes at %#lx, owner %#x, node map %#x\n", slot,
			    entry.size, entry.base, entry.owner, entry.nodes);
	}
	take_scan();
	take_key();
	double_dose();
	return 0;
}
