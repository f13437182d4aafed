// SPDX-License-Identifier: BSD-2-Clause
/* Changes to an enclave's address space. Rights are taken from the harts before they change. */
#include "address-space.h"
#include "hart.h"
#include "pool.h"
#include "thread.h"
#include "trace.h"

bool space_is_free(struct enclave *enclave, ulong va, ulong size)
{
	struct span span = regions_overlapping(&enclave->regions, va, size);

	return span.first == span.end;
}

void space_revoke(struct enclave *enclave)
{
	ulong caching_windows = 0;

	/* A window into memory that goes away must not show whoever gets it next. */
	for_each_thread(thread, enclave) {
		caching_windows |= thread->harts_caching_windows;
		thread->harts_caching_windows = 0;
	}
	harts_revoke(enclave->harts_caching_regions, caching_windows);
	enclave->harts_caching_regions = 0;
}

/* Cuts a range out for a change. Only backed memory can be cached, so only that costs a revoke. */
static struct span take_from_harts(struct enclave *enclave, ulong va, ulong size)
{
	struct span span = regions_isolate(&enclave->regions, va, size);

	for_each_region(region, span) {
		if (region->pa != UNBACKED) {
			space_revoke(enclave);
			break;
		}
	}
	return span;
}

static struct span release_pages(struct enclave *enclave, ulong va, ulong size)
{
	struct span span = take_from_harts(enclave, va, size);

	for_each_region(region, span) {
		if (region->pa != UNBACKED)
			pool_release(region->pa, region->size);
		region->pa = UNBACKED;
	}
	return span;
}

static void insert(struct enclave *enclave, struct region region)
{
	regions_insert(&enclave->regions, region);
	trace_region(enclave, TRACE_REGION_MAP, region);
}

void space_map(struct enclave *enclave, ulong va, ulong size, ulong perms)
{
	insert(enclave, (struct region){ va, size, UNBACKED, perms });
}

void space_unmap(struct enclave *enclave, ulong va, ulong size)
{
	regions_remove(&enclave->regions, release_pages(enclave, va, size));
	trace_region(enclave, TRACE_REGION_UNMAP, (struct region){ va, size });
}

void space_discard(struct enclave *enclave, ulong va, ulong size)
{
	regions_merge(&enclave->regions, release_pages(enclave, va, size));
	trace_region(enclave, TRACE_REGION_DISCARD, (struct region){ va, size });
}

void space_protect(struct enclave *enclave, ulong va, ulong size, ulong perms)
{
	struct span span = take_from_harts(enclave, va, size);

	for_each_region(region, span)
		region->perms = perms | (region->perms & LOADING);
	regions_merge(&enclave->regions, span);
	trace_region(enclave, TRACE_REGION_PROTECT, (struct region){ va, size, .perms = perms });
}

/* The pages stay where they are; only their virtual addresses change. */
void space_move(struct enclave *enclave, ulong from, ulong size, ulong to)
{
	take_from_harts(enclave, from, size);
	trace_region(enclave, TRACE_REGION_UNMAP, (struct region){ from, size });
	while (!space_is_free(enclave, from, size)) {
		struct region *first = regions_isolate(&enclave->regions, from, size).first;
		struct region moved = *first;

		regions_remove(&enclave->regions, (struct span){ first, first + 1 });
		moved.va += to - from;
		insert(enclave, moved);
	}
}

void space_seal(struct enclave *enclave, ulong va, ulong size)
{
	struct span span = regions_isolate(&enclave->regions, va, size);

	for_each_region(region, span)
		region->perms &= ~LOADING;
	regions_merge(&enclave->regions, span);
}

long space_place(struct enclave *enclave, ulong va, ulong size, ulong perms)
{
	if (enclave->started || perms & ~MAY_ALL || !user_pages(va, size) ||
	    !space_is_free(enclave, va, size))
		return DESC_INVALID;
	if (!regions_have_room(&enclave->regions))
		return DESC_NO_ROOM;
	space_map(enclave, va, size, perms | LOADING);
	return 0;
}

/* Memory is bound to its pages once. Linux cannot put others under it later. */
long space_grant(struct enclave *enclave, ulong va, ulong pa, ulong size)
{
	struct span span = regions_overlapping(&enclave->regions, va, size);
	ulong covered = va;

	for_each_region(region, span) {
		/* defence G6-bind-once { */
		if (region->pa != UNBACKED)
			return DESC_INVALID;
		/* } */
		if (region->va <= covered)
			covered = region_end(region);
	}
	if (!user_pages(va, size) || covered < va + size)
		return DESC_INVALID;
	if (!regions_have_room(&enclave->regions))
		return DESC_NO_ROOM;
	if (!pool_claim(pa, size))
		return DESC_INVALID;

	span = regions_isolate(&enclave->regions, va, size);
	for_each_region(region, span) {
		region->pa = pa + (region->va - va);
		trace_region(enclave, TRACE_REGION_BACK, *region);
	}
	regions_merge(&enclave->regions, span);
	return 0;
}

long space_load(struct enclave *enclave, ulong va, ulong source, ulong size)
{
	struct region *region = regions_find(&enclave->regions, va);

	if (!region || region->pa == UNBACKED || !(region->perms & LOADING) ||
	    !within(va, size, region->va, region_end(region)))
		return DESC_INVALID;
	/* defence G11-load-source { */
	if (!is_ordinary_memory(source, size))
		return DESC_INVALID;
	/* } */
	copy_bytes((void *)region_pa(region, va), (const void *)source, size);
	return 0;
}
