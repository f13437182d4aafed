// SPDX-License-Identifier: BSD-2-Clause
/* Part 2. The table is the only state, so the two inspectors never need to talk. */
#include "inspector.h"

/* Returns the slot of the named object, if that is the asker's to change, or -1. */
static int slot_for(const struct request *request, struct entry *entry)
{
	for (int slot = 0; slot < SLOTS; slot++) {
		*entry = dmpu_read(slot);
		if (!entry->size || entry->base != request->base)
			continue;
		return entry->job == request->job && entry->owner == this_node() ? slot : -1;
	}
	return -1;
}

static bool is_available(unsigned long base, unsigned long size)
{
	/* After this no sum can wrap round. */
	if (!size || base >= FABRIC_SIZE || size > FABRIC_SIZE - base)
		return false;
	for (int slot = 0; slot < SLOTS; slot++) {
		struct entry other = dmpu_read(slot);

		if (other.size && base < other.base + other.size && other.base < base + size)
			return false;
	}
	return true;
}

bool create_object(const struct request *request)
{
	struct entry entry = { .base = request->base,
			       .size = request->size,
			       .owner = this_node(),
			       .nodes = 1 << this_node(),
			       .permissions = request->permissions,
			       .job = request->job };

	if (!is_available(request->base, request->size))
		return false;
	for (int slot = 0; slot < SLOTS; slot++)
		if (!dmpu_read(slot).size)
			return dmpu_write(slot, entry);
	return false;
}

static bool set_node(const struct request *request, bool is_let_in)
{
	struct entry entry;
	int slot = slot_for(request, &entry);

	if (slot < 0 || request->node >= NODES)
		return false;
	entry.nodes &= ~(1 << request->node);
	entry.nodes |= is_let_in << request->node;
	return dmpu_write(slot, entry);
}

bool share_object(const struct request *request)
{
	return set_node(request, true);
}

bool unshare_object(const struct request *request)
{
	return set_node(request, false);
}

bool protect_object(const struct request *request)
{
	struct entry entry;
	int slot = slot_for(request, &entry);

	entry.permissions = request->permissions;
	return slot >= 0 && dmpu_write(slot, entry);
}

bool free_object(const struct request *request)
{
	struct entry entry;
	int slot = slot_for(request, &entry);

	if (slot < 0)
		return false;
	/* The D-MPU checks us too. Taking the object also stops the job from writing behind us. */
	entry.job = INSPECTOR;
	entry.nodes = 1 << this_node();
	entry.permissions = WRITE;
	return dmpu_write(slot, entry) && fabric_zero(entry.base, entry.size) &&
	       dmpu_write(slot, (struct entry){ 0 });
}
