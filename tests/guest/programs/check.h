/* SPDX-License-Identifier: BSD-2-Clause */
/* The programs in this folder check themselves, and run both as enclaves and as plain processes. */
#ifndef CHECK_H
#define CHECK_H

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define PAGE 4096L
#define MIB (1L << 20)

#define check(condition)   \
	((condition) ?     \
		 (void)0 : \
		 (printf("%s:%d: failed: %s (%m)\n", __FILE__, __LINE__, #condition), exit(1)))

#define run(part) (part(), puts(#part))

static inline char *map(size_t size)
{
	void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	check(start != MAP_FAILED);
	return (char *)start;
}

#endif
