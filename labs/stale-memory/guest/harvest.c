// SPDX-License-Identifier: BSD-2-Clause
/* When told to, takes most of the pool, and reports how many of its words are not zero. */
#include "victim.h"

#define PAGES 12288

int main(void)
{
	unsigned long key, found = 0, *memory;

	make_secret(&key, sizeof(key));
	say("ready\n");
	getchar();
	memory = map_pages(2UL << 32, PAGES);
	for (unsigned long *word = memory; word < memory + PAGES * PAGE / 8; word += 4)
		found += !!(word[0] | word[1] | word[2] | word[3]);
	report('D', key, found);
	return 0;
}
