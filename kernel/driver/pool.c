// SPDX-License-Identifier: GPL-2.0-only
/*
 * The pool. We take all of it from CMA at boot, so Linux never clears, copies, lends or migrates
 * a page of it: any of those would touch memory that the hardware has closed.
 */
#include "driver.h"

#include <linux/cma.h>
#include <linux/of_reserved_mem.h>
#include <linux/slab.h>

phys_addr_t desc_pool_start, desc_pool_end;
EXPORT_SYMBOL(desc_pool_start);
EXPORT_SYMBOL(desc_pool_end);

static struct cma *area;
static DEFINE_SPINLOCK(lock);
static unsigned long *taken; /* a bit for each page */
static unsigned long pages_in_all, pages_free;

static unsigned long index_of(phys_addr_t pa)
{
	return PHYS_PFN(pa - desc_pool_start);
}

static phys_addr_t take(unsigned long index, unsigned long count)
{
	bitmap_set(taken, index, count);
	pages_free -= count;
	return desc_pool_start + PFN_PHYS(index);
}

size_t desc_pool_free_size(void)
{
	return PFN_PHYS(READ_ONCE(pages_free));
}

phys_addr_t desc_pool_take(size_t size)
{
	unsigned long index;

	guard(spinlock)(&lock);
	index = bitmap_find_next_zero_area(taken, pages_in_all, 0, PHYS_PFN(size), 0);
	return index < pages_in_all ? take(index, PHYS_PFN(size)) : 0;
}
EXPORT_SYMBOL(desc_pool_take);

bool desc_pool_take_at(phys_addr_t pa, size_t size)
{
	unsigned long first = index_of(pa), end = first + PHYS_PFN(size);

	guard(spinlock)(&lock);
	if (first >= pages_in_all || end > pages_in_all || find_next_bit(taken, end, first) < end)
		return false;
	take(first, end - first);
	return true;
}

/*
 * Takes up to @size bytes from the middle of the largest gap, so that the mapping can grow by
 * @below and @above bytes, and beyond, and still be one region: one ePMP entry.
 */
phys_addr_t desc_pool_take_with_room(size_t *size, size_t below, size_t above)
{
	unsigned long start, end, gap_start = 0, gap = 0, count, spare, room;

	guard(spinlock)(&lock);
	for_each_clear_bitrange(start, end, taken, pages_in_all) {
		if (end - start > gap) {
			gap_start = start;
			gap = end - start;
		}
	}
	count = min(gap, PHYS_PFN(*size));
	if (!count)
		return 0;
	*size = PFN_PHYS(count);
	spare = gap - count;
	room = PHYS_PFN(below + above);
	if (room <= spare)
		return take(gap_start + (spare - room) / 2 + PHYS_PFN(below), count);
	return take(gap_start + spare * PHYS_PFN(below) / room, count);
}

void desc_pool_give_back(phys_addr_t pa, size_t size)
{
	guard(spinlock)(&lock);
	bitmap_clear(taken, index_of(pa), PHYS_PFN(size));
	pages_free += PHYS_PFN(size);
}
EXPORT_SYMBOL(desc_pool_give_back);

static int __init reserve_pool(struct reserved_mem *memory)
{
	return cma_init_reserved_mem(memory->base, memory->size, 0, "desc", &area);
}
RESERVEDMEM_OF_DECLARE(desc_pool, "desc,pool", reserve_pool);

/* Right after CMA wakes, and before anything could have borrowed a page. */
static int __init take_pool(void)
{
	struct sbiret first_page;

	if (!area || !cma_alloc(area, PHYS_PFN(cma_get_size(area)), 0, false))
		return 0;
	first_page = desc_sbi(DESC_POOL);
	if (first_page.error)
		return 0;

	desc_manager_copies = desc_sbi(DESC_COPY).error != DESC_UNKNOWN;
	pages_in_all = PHYS_PFN(cma_get_base(area) + cma_get_size(area) - first_page.value);
	taken = kvcalloc(BITS_TO_LONGS(pages_in_all), sizeof(long), GFP_KERNEL | __GFP_NOFAIL);
	pages_free = pages_in_all;
	desc_pool_start = first_page.value;
	desc_pool_end = desc_pool_start + PFN_PHYS(pages_in_all);
	return 0;
}
core_initcall_sync(take_pool);
