/* SPDX-License-Identifier: BSD-2-Clause */
/* What measure.c must provide. Each price is in instructions, of all three modes together. */
#ifndef MEASURE_H
#define MEASURE_H

#include <stddef.h>
#include <time.h>

#define PAGE_BYTES 4096UL
#define MOST_BYTES (16 * PAGE_BYTES)
#define FRESH_PAGES 512

/* Of one call(). */
double price_of_call(void (*call)(void));

/* Of one more byte in a transfer() of whole pages, from PAGE_BYTES to MOST_BYTES. */
double price_of_byte(void (*transfer)(size_t size));

/* Of mapping FRESH_PAGES pages at once, one touch() of each in order, and unmapping: for a page. */
double price_of_page(void (*touch)(char *page));

/* Of a call() that does not stall. Most do, but never more than three in a row. */
double price_without_stalls(void (*call)(void));

/* On the lab's machine a nanosecond is an instruction. The clock moves in steps of 100. */
static inline long now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * 1000000000L + time.tv_nsec;
}

#endif
