// SPDX-License-Identifier: GPL-2.0-only
/*
 * Extents: which pages of the pool back which addresses. Programs reserve far more than they
 * touch, so memory is backed when first used, in pieces that double as a scan goes on. Pieces
 * with the same distance from virtual to physical addresses merge into one region in the Manager.
 */
#include "driver.h"

#define SMALLEST_PIECE SZ_32K
#define LARGEST_PIECE SZ_2M

/* Random access must not cut a mapping, or the pool, into more regions than the Manager holds. */
#define PIECES_PER_MAPPING 128
#define PIECES_PER_POOL 2048

/* The tree stores the distance pa - va, which stays true for any part of an extent. */
static void *entry_for(unsigned long va, phys_addr_t pa)
{
	return xa_mk_value((pa - va) >> PAGE_SHIFT);
}

static phys_addr_t pa_by(void *entry, unsigned long va)
{
	return va + (xa_to_value(entry) << PAGE_SHIFT);
}

static void store(struct desc_enclave *enclave, unsigned long start, unsigned long end, void *entry)
{
	mtree_store_range(&enclave->extents, start, end - 1, entry, GFP_KERNEL | __GFP_NOFAIL);
}

/* Returns the entry at @va or NULL, with the bounds of that extent or of that hole. */
static void *look_up(struct desc_enclave *enclave, unsigned long va, unsigned long *start,
		     unsigned long *end)
{
	MA_STATE(state, &enclave->extents, va, va);
	void *entry;

	guard(rcu)();
	entry = mas_walk(&state);
	*start = state.index;
	*end = min(state.last, TASK_SIZE_MAX - 1) + 1;
	return entry;
}

/* The page behind @va or 0, with the bounds of that extent or of that hole. */
phys_addr_t desc_extent_find(struct desc_enclave *enclave, unsigned long va, unsigned long *start,
			     unsigned long *end)
{
	void *entry = look_up(enclave, va, start, end);

	return entry ? pa_by(entry, va) : 0;
}

/* Tries for the pages that would continue the extent before this hole, or the one after. */
static phys_addr_t take_in_line(struct desc_enclave *enclave, unsigned long va, size_t size,
				size_t below, size_t above)
{
	unsigned long hole_start, hole_end, unused;
	void *neighbours[2] = {};

	look_up(enclave, va, &hole_start, &hole_end);
	if (hole_start && va - hole_start <= below + LARGEST_PIECE)
		neighbours[0] = look_up(enclave, hole_start - 1, &unused, &unused);
	if (hole_end - (va + size) <= above + LARGEST_PIECE)
		neighbours[1] = look_up(enclave, hole_end, &unused, &unused);
	for (int i = 0; i < ARRAY_SIZE(neighbours); i++)
		if (neighbours[i] && desc_pool_take_at(pa_by(neighbours[i], va), size))
			return pa_by(neighbours[i], va);
	return 0;
}

/* Backs a range that has no pages yet. Its mapping goes on for @below and @above bytes. */
int desc_extent_back(struct desc_enclave *enclave, unsigned long start, unsigned long end,
		     size_t below, size_t above)
{
	while (start < end) {
		size_t size = end - start;
		phys_addr_t pa = take_in_line(enclave, start, size, below, above);
		long error;

		pa = pa ?: desc_pool_take_with_room(&size, below, above);
		if (!pa)
			return -ENOMEM;
		error = desc_sbi(DESC_GRANT, enclave->id, start, pa, size).error;
		if (error) {
			desc_pool_give_back(pa, size);
			return error == DESC_NO_ROOM ? -ENOMEM : -EFAULT;
		}
		store(enclave, start, start + size, entry_for(start, pa));
		start += size;
	}
	return 0;
}

static size_t extent_size_at(struct desc_enclave *enclave, unsigned long va)
{
	unsigned long start, end;

	return look_up(enclave, va, &start, &end) ? end - start : 0;
}

/* Backs the page at @va, and as much around it as the program is likely to use next. */
int desc_extent_back_around(struct desc_enclave *enclave, struct vm_area_struct *vma,
			    unsigned long va)
{
	size_t piece = min_t(size_t, (vma->vm_end - vma->vm_start) / PIECES_PER_MAPPING,
			     (desc_pool_end - desc_pool_start) / PIECES_PER_POOL);
	unsigned long low, high, start, end;
	size_t before = 0, after = 0;

	look_up(enclave, va, &low, &high);
	piece = rounddown_pow_of_two(max_t(size_t, piece, SMALLEST_PIECE));
	start = ALIGN_DOWN(va, piece);
	end = start + piece;

	/* A fault right beside an extent is a scan, upwards or, as in a stack, downwards. */
	if (va - low < PAGE_SIZE && low)
		before = extent_size_at(enclave, low - 1);
	if (high - va <= PAGE_SIZE)
		after = extent_size_at(enclave, high);
	if (before && va > vma->vm_start)
		end = max(end, va + min_t(size_t, 2 * before, LARGEST_PIECE));
	else if (after && high < vma->vm_end)
		start = min(start, high - min3(2 * after, (size_t)LARGEST_PIECE, high));

	start = max3(start, low, vma->vm_start);
	end = min3(end, high, vma->vm_end);
	if (end - start > desc_pool_free_size() / 2) {
		start = va;
		end = va + PAGE_SIZE;
	}
	return desc_extent_back(enclave, start, end, start - vma->vm_start, vma->vm_end - end);
}

/* Call once the Manager has scrubbed and released the range. */
void desc_extent_forget(struct desc_enclave *enclave, unsigned long start, unsigned long end)
{
	unsigned long unused, next;

	for (unsigned long va = start; va < end; va = next) {
		phys_addr_t pa = desc_extent_find(enclave, va, &unused, &next);

		next = min(next, end);
		if (pa) {
			desc_pool_give_back(pa, next - va);
			store(enclave, va, next, NULL);
		}
	}
}

void desc_extent_move(struct desc_enclave *enclave, unsigned long from, size_t size,
		      unsigned long to)
{
	unsigned long unused, next;

	for (unsigned long va = from; va < from + size; va = next) {
		phys_addr_t pa = desc_extent_find(enclave, va, &unused, &next);

		next = min(next, from + size);
		if (pa) {
			store(enclave, va, next, NULL);
			store(enclave, va + to - from, next + to - from,
			      entry_for(va + to - from, pa));
		}
	}
}
