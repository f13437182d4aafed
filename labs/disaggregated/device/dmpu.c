// SPDX-License-Identifier: BSD-2-Clause
/* The D-MPU: which accesses reach the fabric's memory, and who may change the table. */
#include "device.h"

#include <string.h>

/* As in PMP, the lowest slot that has any of the bytes decides. SLOTS if there is none. */
static unsigned int deciding_slot(uint64_t address, uint64_t size)
{
	if (!size || address >= FABRIC_SIZE || size > FABRIC_SIZE - address)
		return SLOTS;
	for (unsigned int slot = 0; slot < SLOTS; slot++) {
		const struct entry *entry = &fabric->table[slot];

		if (entry->size && (address >= entry->base ? address - entry->base < entry->size :
							     entry->base - address < size))
			return slot;
	}
	return SLOTS;
}

static enum verdict judge_access(struct actor actor, enum permission kind, uint64_t address,
				 uint64_t size, unsigned int slot)
{
	const struct entry *entry = &fabric->table[slot];

	if (slot == SLOTS || address < entry->base || address - entry->base + size > entry->size)
		return NO_ENTRY;
	if (!(entry->nodes >> actor.node & 1))
		return WRONG_NODE;
	if (entry->job != ANY_JOB && entry->job != actor.job)
		return WRONG_JOB;
	return entry->permissions & kind ? ALLOWED : NO_PERMISSION;
}

/* @size is 8 at most. */
bool dmpu_access(struct actor actor, enum permission kind, uint64_t address, unsigned int size,
		 uint64_t *value)
{
	unsigned int slot = deciding_slot(address, size);
	enum verdict verdict = judge_access(actor, kind, address, size, slot);

	if (kind != WRITE)
		*value = 0;
	if (verdict == ALLOWED && kind == WRITE)
		memcpy(fabric->memory + address, value, size);
	else if (verdict == ALLOWED)
		memcpy(value, fabric->memory + address, size);
	RECORD("dmpu-use", actor, kind, address, size, *value, verdict | slot << 8);
	return verdict == ALLOWED;
}

bool dmpu_zero(struct actor actor, uint64_t address, uint64_t size)
{
	unsigned int slot = deciding_slot(address, size);
	enum verdict verdict = judge_access(actor, WRITE, address, size, slot);

	if (verdict == ALLOWED)
		memset(fabric->memory + address, 0, size);
	RECORD("dmpu-use", actor, WRITE, address, size, 0, verdict | slot << 8);
	return verdict == ALLOWED;
}

static enum verdict judge_update(struct actor actor, uint64_t slot)
{
	const struct entry *old;

	if (slot >= SLOTS)
		return NO_SLOT;
	old = &fabric->table[slot];
	if (old->size && old->owner == NO_OWNER)
		return ALLOWED;
	if (old->size && old->owner != actor.node)
		return NOT_OWNER;
	return actor.job == INSPECTOR ? ALLOWED : NOT_INSPECTOR;
}

bool dmpu_update(struct actor actor, uint64_t slot, struct entry entry)
{
	enum verdict verdict = judge_update(actor, slot);

	if (verdict == ALLOWED)
		fabric->table[slot] = entry.size ? entry : (struct entry){ 0 };
	RECORD("dmpu-set", actor, slot, entry.base, entry.size, rule_of(entry), verdict);
	return verdict == ALLOWED;
}
