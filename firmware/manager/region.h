/* SPDX-License-Identifier: BSD-2-Clause */
/* An enclave's address space, as the Manager knows it to be. Linux's page table must agree. */
#pragma once

#include "base.h"

/* Python has about 40 regions and PyTorch about 1,000. */
#ifndef MAX_REGIONS
#define MAX_REGIONS 8192
#endif

/* The physical address of memory that the program has asked for and not yet touched. */
#define UNBACKED 0

/* Among a region's permissions: Linux may still fill it, and the program cannot use it yet. */
#define LOADING 8

struct region {
	ulong va, size;
	ulong pa; /* contiguous from here, or UNBACKED */
	ulong perms; /* MAY_ bits and LOADING */
};

/* Sorted by address, and disjoint. */
struct regions {
	ulong count;
	struct region at[MAX_REGIONS];
};

/* Some neighbours in a table: from first up to, but without, end. */
struct span {
	struct region *first, *end;
};

#define for_each_region(region, span) \
	for (struct region *region = (span).first; region != (span).end; region++)

static inline ulong region_end(const struct region *region)
{
	return region->va + region->size;
}

static inline ulong region_pa(const struct region *region, ulong va)
{
	return region->pa + (va - region->va);
}

static inline bool region_allows(const struct region *region, ulong perms)
{
	return (region->perms & (perms | LOADING)) == perms;
}

static inline struct span regions_all(struct regions *table)
{
	return (struct span){ table->at, table->at + table->count };
}

/* Is there room for any one change? The costliest, a move, cuts two ranges and adds a third. */
static inline bool regions_have_room(const struct regions *table)
{
	return table->count + 5 <= MAX_REGIONS;
}

struct region *regions_find(struct regions *table, ulong va);

/* The regions that share a byte with this range. */
struct span regions_overlapping(struct regions *table, ulong va, ulong size);

/* How many of these bytes, from the first, are mapped with at least @perms. */
ulong regions_reach(struct regions *table, ulong va, ulong size, ulong perms);

/* Splits regions at both ends of a range of pages, and returns those inside. */
struct span regions_isolate(struct regions *table, ulong va, ulong size);

/* Joins what can be joined among a span and its two neighbours, after a change to it. */
void regions_merge(struct regions *table, struct span span);

/* The range must be free. */
void regions_insert(struct regions *table, struct region region);

void regions_remove(struct regions *table, struct span span);
