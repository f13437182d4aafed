// SPDX-License-Identifier: BSD-2-Clause
/*
 * probe BASE CALL: makes one memory call, for lie.c to answer. In pages from BASE, it has 8 to 11,
 * 16 and 17, and 20. Each call asks for six pages.
 */
#include "victim.h"

#include <sys/syscall.h>

#define SIZE (6 * PAGE)

static char *make_call(const char *call, char *base, char *heap_end)
{
	int flags = MAP_PRIVATE | MAP_ANONYMOUS, prot = PROT_READ | PROT_WRITE;

	if (!strcmp(call, "mremap"))
		return mremap(base + 16 * PAGE, 2 * PAGE, SIZE, MREMAP_MAYMOVE);
	if (!strcmp(call, "brk"))
		return (char *)syscall(SYS_brk, heap_end + SIZE) - SIZE;
	if (!strcmp(call, "fixed"))
		return mmap(base + 32 * PAGE, SIZE, prot, flags | MAP_FIXED, -1, 0);
	return mmap(NULL, SIZE, prot, flags, -1, 0);
}

int main(int argc, char *argv[])
{
	unsigned long base = strtoul(argv[argc - 2], NULL, 0), key;
	char *heap_end = sbrk(0);
	volatile char *memory;

	make_secret(&key, sizeof(key));
	/* MAP_FIXED may replace the program's own memory, and a break that cannot move stays. */
	map_pages(base + 8 * PAGE, 4);
	map_pages(base + 8 * PAGE, 4);
	map_pages(base + 16 * PAGE, 2);
	map_pages(base + 20 * PAGE, 1);
	syscall(SYS_brk, base + 9 * PAGE);

	report('R', 0, 0);
	memory = make_call(argv[argc - 1], (char *)base, heap_end);
	memory[0] = memory[SIZE - 1] = 1;
	report('D', key, 0);
	return 0;
}
