// SPDX-License-Identifier: BSD-2-Clause
/* Sorts its timings, and takes the clock's cost out by timing two sizes. */
#include "measure.h"

#include <stdlib.h>
#include <sys/mman.h>

static void (*calling)(void);
static void (*touching)(char *page);

static int ascending(const void *a, const void *b)
{
	return *(const long *)a - *(const long *)b;
}

static double ranked(int rank, int tries, void (*work)(size_t), size_t units)
{
	long times[tries];

	for (int i = 0; i < tries; i++) {
		long start = now();

		work(units);
		times[i] = now() - start;
	}
	qsort(times, tries, sizeof(times[0]), ascending);
	return times[rank];
}

static double slope(void (*work)(size_t), size_t few, size_t many)
{
	return (ranked(2, 5, work, many) - ranked(2, 5, work, few)) / (many - few);
}

static void calls(size_t count)
{
	while (count--)
		calling();
}

static void pages(size_t count)
{
	char *start = mmap(NULL, count * PAGE_BYTES, PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	for (size_t i = 0; i < count; i++)
		touching(start + i * PAGE_BYTES);
	munmap(start, count * PAGE_BYTES);
}

double price_of_call(void (*call)(void))
{
	calling = call;
	return slope(calls, 2, 42);
}

double price_of_byte(void (*transfer)(size_t size))
{
	return slope(transfer, 2 * PAGE_BYTES, MOST_BYTES);
}

double price_of_page(void (*touch)(char *page))
{
	touching = touch;
	return ranked(1, 3, pages, FRESH_PAGES) / FRESH_PAGES;
}

double price_without_stalls(void (*call)(void))
{
	calling = call;
	return ranked(2, 24, calls, 1) - ranked(2, 24, calls, 0);
}
