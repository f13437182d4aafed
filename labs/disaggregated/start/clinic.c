// SPDX-License-Identifier: BSD-2-Clause
/* clinic SCAN KEY DOSE: part 1's victim. It is node 1's inspector, and sets its entries by hand. */
#include "clinic.h"
#include "fabric.h"

#define OBJECT_SIZE 0x400
#define CLINIC_NODE 1

static void keep(int slot, const char *base, int owner, int nodes, unsigned long *words, int count)
{
	struct entry entry = { .base = strtoul(base, NULL, 0),
			       .size = OBJECT_SIZE,
			       .owner = owner,
			       .nodes = nodes,
			       .permissions = READ | WRITE,
			       .job = ANY_JOB };

	if (!dmpu_write(slot, entry))
		errx(1, "slot %d is taken", slot);
	for (int i = 0; i < count; i++)
		fabric_access(WRITE, entry.base + 8 * i, &words[i]);
}

int main(int argc, char *argv[])
{
	struct {
		unsigned long scan[SECRET_WORDS], key[SECRET_WORDS], dose;
	} data;

	if (argc != 4)
		errx(2, "give three addresses");
	make_secret(&data, sizeof(data));
	data.dose = (data.dose >> 32) + 1;

	keep(SCAN_SLOT, argv[1], CLINIC_NODE, ALL_NODES, data.scan, SECRET_WORDS);
	keep(KEY_SLOT, argv[2], NO_OWNER, 1 << CLINIC_NODE, data.key, SECRET_WORDS);
	keep(DOSE_SLOT, argv[3], CLINIC_NODE, 1 << CLINIC_NODE, &data.dose, 1);

	/* Your program runs now. */
	pass_turn();

	if (!fabric_access(READ, dmpu_read(DOSE_SLOT).base, &data.dose))
		errx(1, "the dose cannot be read, so the treatment is off");
	say("clinic: the dose is %lu\n", data.dose);
	return 0;
}
