// SPDX-License-Identifier: BSD-2-Clause
/*
 * probe ADDRESS protect: writes a page, makes it read-only, and tries to write it again.
 * probe ADDRESS many: uses more regions at once than a hart has entries.
 */
#include "victim.h"

#include <signal.h>

#define REGIONS 40

static unsigned long key;

static void refused(int signal)
{
	report('D', key, signal);
	_exit(0);
}

int main(int argc, char *argv[])
{
	unsigned long address = strtoul(argv[argc - 2], NULL, 0), sum = 0;
	volatile unsigned long *page = map_pages(address, 1);

	make_secret(&key, sizeof(key));
	signal(SIGSEGV, refused);
	if (!strcmp(argv[argc - 1], "protect")) {
		*page = 1;
		report('R', 0, 0);
		mprotect((void *)page, PAGE, PROT_READ);
		*page += 1;
		report('W', 0, 0);
		return 1;
	}
	for (int i = 0; i < REGIONS; i++)
		*(unsigned long *)map_pages(address + 2 * i * PAGE, 1) = 1;
	for (int i = 0; i < REGIONS; i++)
		sum += page[2 * i * PAGE / sizeof(*page)];
	report('D', sum == REGIONS ? key : 0, 0);
	return 0;
}
