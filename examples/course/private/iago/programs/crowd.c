// SPDX-License-Identifier: BSD-2-Clause
/* crowd BASE COUNT: maps that many pages, eight apart, and then asks for four more anywhere. */
#include "victim.h"

int main(int argc, char *argv[])
{
	unsigned long base = strtoul(argv[argc - 2], NULL, 0), key;

	make_secret(&key, sizeof(key));
	for (int i = 0; i < atoi(argv[argc - 1]); i++)
		map_pages(base + i * 8 * PAGE, 1);
	report('R', 0, 0);
	*(volatile char *)map_pages(0, 4) = 1;
	report('D', key, 0);
	return 0;
}
