// SPDX-License-Identifier: BSD-2-Clause
/* leave exit|unmap|stay: fills memory with its key, and then does that with it. */
#include "victim.h"

#define PAGES 2048

int main(int argc, char *argv[])
{
	unsigned long key, *memory = map_pages(1UL << 32, PAGES);

	make_secret(&key, sizeof(key));
	for (size_t page = 0; page < PAGES; page++)
		memory[page * PAGE / 8 + page % (PAGE / 8)] = key;
	if (!strcmp(argv[argc - 1], "unmap"))
		munmap(memory, PAGES * PAGE);
	report('D', key, 0);
	say("left\n");
	if (strcmp(argv[argc - 1], "exit"))
		pause();
	return 0;
}
