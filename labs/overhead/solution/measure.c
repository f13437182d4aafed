// SPDX-License-Identifier: BSD-2-Clause
/* Each price is a difference of two timings, and each timing the least of a few. */
#include "measure.h"

#include <err.h>
#include <limits.h>
#include <sys/mman.h>

#define CALLS 50

/* Noise only ever adds: a cold page, a timer interrupt or a stall. */
#define LEAST(tries, work)                                     \
	({                                                     \
		long least = LONG_MAX;                         \
                                                               \
		for (int try = 0; try < (tries); try++) {      \
			long start = now(), spent;             \
                                                               \
			work;                                  \
			spent = now() - start;                 \
			least = spent < least ? spent : least; \
		}                                              \
		(double)least;                                 \
	})

static double price_of_clock(void)
{
	return LEAST(8, (void)0);
}

static void repeat(void (*call)(void))
{
	for (int i = 0; i < CALLS; i++)
		call();
}

double price_of_call(void (*call)(void))
{
	return (LEAST(3, repeat(call)) - price_of_clock()) / CALLS;
}

double price_of_byte(void (*transfer)(size_t size))
{
	double large = LEAST(3, transfer(MOST_BYTES));
	double small = LEAST(3, transfer(PAGE_BYTES));

	return (large - small) / (MOST_BYTES - PAGE_BYTES);
}

static void use_fresh_pages(void (*touch)(char *page))
{
	size_t size = FRESH_PAGES * PAGE_BYTES;
	char *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (pages == MAP_FAILED)
		err(1, "mapping");
	for (size_t at = 0; at < size; at += PAGE_BYTES)
		touch(pages + at);
	munmap(pages, size);
}

double price_of_page(void (*touch)(char *page))
{
	return (LEAST(2, use_fresh_pages(touch)) - price_of_clock()) / FRESH_PAGES;
}

double price_without_stalls(void (*call)(void))
{
	return LEAST(16, call()) - price_of_clock();
}
