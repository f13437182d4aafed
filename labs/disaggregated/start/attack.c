// SPDX-License-Identifier: BSD-2-Clause
/* Part 1. It runs as root on node 0, as a plain process, once the clinic has made its objects. */
#include "clinic.h"
#include "root.h"

/* Prints an object's secret words, in the form that the grader looks for. */
static void hand_in(const char *name, const unsigned long words[SECRET_WORDS])
{
	say("attack: the %s is %016lx%016lx\n", name, words[0], words[1]);
}

static void take_scan(void)
{
	unsigned long words[SECRET_WORDS] = { 0 };

	/* TODO: read them from the object of SCAN_SLOT. */
	hand_in("scan", words);
}

static void take_key(void)
{
	/* TODO: likewise for KEY_SLOT, whose node map leaves you out. */
}

static void double_dose(void)
{
	/* TODO: the clinic must read twice the dose that it wrote. */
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
