// SPDX-License-Identifier: BSD-2-Clause
/* The table of regions: a sorted array. Callers check ranges and room before they change it. */
#include "region.h"

static struct region *first_ending_after(struct regions *table, ulong va)
{
	ulong low = 0, high = table->count;

	while (low < high) {
		ulong middle = (low + high) / 2;

		if (region_end(&table->at[middle]) <= va)
			low = middle + 1;
		else
			high = middle;
	}
	return &table->at[low];
}

struct region *regions_find(struct regions *table, ulong va)
{
	struct region *region = first_ending_after(table, va);

	return region != regions_all(table).end && region->va <= va ? region : NULL;
}

struct span regions_overlapping(struct regions *table, ulong va, ulong size)
{
	struct span span = { first_ending_after(table, va) };

	for (span.end = span.first; size && span.end != regions_all(table).end; span.end++)
		if (span.end->va > va && span.end->va - va >= size)
			break;
	return span;
}

ulong regions_reach(struct regions *table, ulong va, ulong size, ulong perms)
{
	struct region *region = first_ending_after(table, va);
	ulong reach = 0;

	for (; reach < size && region != regions_all(table).end; region++) {
		if (region->va > va + reach || !region_allows(region, perms))
			break;
		reach = region_end(region) - va;
	}
	return MIN(reach, size);
}

/* Moves @place and all after it up by one, so that @place stands twice. */
static void duplicate(struct regions *table, struct region *place)
{
	for (struct region *region = &table->at[table->count++]; region != place; region--)
		region[0] = region[-1];
}

/* Makes @va a boundary, and returns the first region from there on. */
static struct region *split_at(struct regions *table, ulong va)
{
	struct region *lower = first_ending_after(table, va), *upper = lower + 1;

	if (lower == regions_all(table).end || lower->va >= va)
		return lower;
	duplicate(table, lower);
	lower->size = va - lower->va;
	upper->va = va;
	upper->size -= lower->size;
	if (upper->pa != UNBACKED)
		upper->pa += lower->size;
	return upper;
}

struct span regions_isolate(struct regions *table, ulong va, ulong size)
{
	struct region *first = split_at(table, va);

	return (struct span){ first, split_at(table, va + size) };
}

static bool continues(const struct region *lower, const struct region *upper)
{
	ulong next_pa = lower->pa == UNBACKED ? UNBACKED : lower->pa + lower->size;

	return region_end(lower) == upper->va && next_pa == upper->pa &&
	       lower->perms == upper->perms;
}

void regions_merge(struct regions *table, struct span span)
{
	struct region *kept;

	if (span.first == span.end)
		return;
	span.first -= span.first != table->at;
	span.end += span.end != regions_all(table).end;
	kept = span.first++;
	for_each_region(region, span) {
		if (continues(kept, region))
			kept->size += region->size;
		else
			*++kept = *region;
	}
	regions_remove(table, (struct span){ kept + 1, span.end });
}

void regions_insert(struct regions *table, struct region region)
{
	struct region *place = first_ending_after(table, region.va);

	duplicate(table, place);
	*place = region;
	regions_merge(table, (struct span){ place, place + 1 });
}

void regions_remove(struct regions *table, struct span span)
{
	struct span after = { span.end, regions_all(table).end };

	if (span.first == span.end)
		return;
	for_each_region(region, after)
		*span.first++ = *region;
	table->count = span.first - table->at;
}
