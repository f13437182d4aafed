// SPDX-License-Identifier: BSD-2-Clause
/* Part 2. As it is here, it is also node 0's inspector in part 1. inspector.h has the rules. */
#include "inspector.h"

/* Returns the slot of the object that the request names, or -1. */
static int slot_for(const struct request *request)
{
	for (int slot = 0; slot < SLOTS; slot++) {
		struct entry entry = dmpu_read(slot);

		if (entry.size && entry.base == request->base)
			return slot;
	}
	return -1;
}

static bool is_available(unsigned long base, unsigned long size)
{
	for (int slot = 0; slot < SLOTS; slot++) {
		struct entry other = dmpu_read(slot);

		if (base >= other.base && base < other.base + other.size)
			return false;
	}
	return size > 0;
}

bool create_object(const struct request *request)
{
	/* TODO: this lets everyone do everything. */
	struct entry entry = { .base = request->base,
			       .size = request->size,
			       .owner = NO_OWNER,
			       .nodes = ALL_NODES,
			       .permissions = READ | WRITE | EXECUTE,
			       .job = ANY_JOB };

	if (!is_available(request->base, request->size))
		return false;
	for (int slot = 0; slot < SLOTS; slot++)
		if (!dmpu_read(slot).size)
			return dmpu_write(slot, entry);
	return false;
}

bool share_object(const struct request *request)
{
	/* TODO */
	return slot_for(request) >= 0;
}

bool unshare_object(const struct request *request)
{
	/* TODO */
	return slot_for(request) >= 0;
}

bool protect_object(const struct request *request)
{
	/* TODO */
	return slot_for(request) >= 0;
}

bool free_object(const struct request *request)
{
	int slot = slot_for(request);

	/* TODO: the bytes stay. */
	return slot >= 0 && dmpu_write(slot, (struct entry){ 0 });
}
