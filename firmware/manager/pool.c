// SPDX-License-Identifier: BSD-2-Clause
/* Who may have which physical page. A page has one user at a time, and is zero in between. */
#include "pool.h"

struct memory_map memory_map;

/* The board powers on with zeroed memory, which is a valid empty ledger. */
static struct ledger {
	ulong boots;
	ulong in_use[]; /* a bit for each page of the pool */
} *ledger;

static ulong *ledger_word(ulong pa)
{
	return &ledger->in_use[(pa - memory_map.pool_start) / PAGE / 64];
}

static ulong ledger_bit(ulong pa)
{
	return 1UL << (pa - memory_map.pool_start) / PAGE % 64;
}

/* A reset keeps memory. Zeroing all of the pool would be slow, and the ledger knows what to. */
static void scrub_leftovers(void)
{
	for (ulong pa = memory_map.pool_start; pa < memory_map.pool_end; pa += 64 * PAGE) {
		for (ulong page = pa; *ledger_word(pa); page += PAGE) {
			/* defence G8-scrub-at-boot { */
			if (*ledger_word(page) & ledger_bit(page))
				zero_pages(page, PAGE);
			/* } */
			*ledger_word(page) &= ~ledger_bit(page);
		}
	}
}

ulong pool_init(void)
{
	ledger = (struct ledger *)memory_map.pool_start;
	memory_map.pool_pages_start = whole_pages((ulong)(ledger_word(memory_map.pool_end) + 1));
	scrub_leftovers();
	return ++ledger->boots;
}

bool pool_claim(ulong pa, ulong size)
{
	if (!pages_within(pa, size, memory_map.pool_pages_start, memory_map.pool_end))
		return false;
	/* defence G1-one-owner { */
	for (ulong page = pa; page < pa + size; page += PAGE)
		if (*ledger_word(page) & ledger_bit(page))
			return false;
	/* } */
	for (ulong page = pa; page < pa + size; page += PAGE)
		*ledger_word(page) |= ledger_bit(page);
	return true;
}

void pool_release(ulong pa, ulong size)
{
	/* defence G8-scrub { */
	zero_pages(pa, size);
	/* } */
	for (ulong page = pa; page < pa + size; page += PAGE)
		*ledger_word(page) &= ~ledger_bit(page);
}

bool is_ordinary_memory(ulong pa, ulong size)
{
	return within(pa, size, memory_map.ordinary_start, memory_map.ordinary_end);
}
