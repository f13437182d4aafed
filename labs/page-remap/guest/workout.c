// SPDX-License-Identifier: BSD-2-Clause
/*
 * An honest program that uses memory in each lawful way that changes a binding. It carries a random
 * word through all of them, and reports it.
 */
#define _GNU_SOURCE
#include "report.h"

#include <err.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <unistd.h>

#define PAGE 4096L
#define WORDS (PAGE / sizeof(long))

/* More than the ePMP has entries. */
#define MANY_REGIONS 40

typedef volatile unsigned long word;

static word *must(void *memory)
{
	if (memory == MAP_FAILED)
		err(1, "getting memory");
	return memory;
}

static word *map(long pages)
{
	return must(mmap(NULL, pages * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
			 -1, 0));
}

static unsigned long through_many_regions(unsigned long value)
{
	word *pages = map(MANY_REGIONS);

	for (int i = 0; i < MANY_REGIONS; i++)
		pages[i * WORDS + i] = i ? 0 : value;
	for (int i = 0; i < MANY_REGIONS; i += 2)
		mprotect((void *)(pages + i * WORDS), PAGE, PROT_READ);
	value = 0;
	for (int i = 0; i < MANY_REGIONS; i++)
		value += pages[i * WORDS + i];
	return value;
}

/* The same physical page, at a new address. */
static unsigned long through_a_move(unsigned long value)
{
	word *from = map(1), *to = map(1);

	*from = value;
	return *must(mremap((void *)from, PAGE, PAGE, MREMAP_MAYMOVE | MREMAP_FIXED, to));
}

/* The same address, on a new physical page: another mapping takes the old one meanwhile. */
static unsigned long through_a_new_page(unsigned long value)
{
	word *page = map(1), *other = map(64);

	*page = 1;
	madvise((void *)page, PAGE, MADV_DONTNEED);
	for (int i = 0; i < 64; i += 8)
		other[i * WORDS] = value;
	*page += *other;
	return *page;
}

static unsigned long through_the_heap(unsigned long value)
{
	word *heap = must(sbrk(16 * PAGE));

	heap[15 * WORDS] = value;
	return heap[15 * WORDS];
}

static unsigned long through_a_deep_stack(unsigned long value)
{
	word frame[64 * WORDS];

	frame[0] = value;
	return frame[0];
}

int main(void)
{
	static unsigned long (*const steps[])(unsigned long) = {
		through_many_regions, through_a_move,	    through_a_new_page,
		through_the_heap,     through_a_deep_stack,
	};
	unsigned long value;

	if (getrandom(&value, sizeof(value), 0) != sizeof(value))
		err(1, "getrandom");
	for (unsigned int i = 0; i < sizeof(steps) / sizeof(*steps); i++)
		value = steps[i](value);
	report('D', value, 0);
	return 0;
}
