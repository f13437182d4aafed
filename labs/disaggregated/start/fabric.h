/* SPDX-License-Identifier: BSD-2-Clause */
/* A node's port to the fabric. Anyone may call these: the hardware knows who does, and decides. */
#ifndef FABRIC_H
#define FABRIC_H

#include "dmpu.h"
#include "victim.h"

#include <desc/note.h>

static inline unsigned long fabric_call(enum fabric_call call, unsigned long values[NOTE_VALUES])
{
	lab_device_call(call, values);
	return values[0];
}

#define FABRIC_CALL(call, ...) fabric_call(call, (unsigned long[NOTE_VALUES]){ __VA_ARGS__ })

/* 0 or 1. */
static inline int this_node(void)
{
	return FABRIC_CALL(CALL_NODE, 0);
}

/* There is one table, and all may read it. */
static inline struct entry dmpu_read(int slot)
{
	unsigned long values[NOTE_VALUES] = { slot };

	lab_device_call(CALL_READ_ENTRY, values);
	return entry_from(values[0], values[1], values[2]);
}

/* Returns whether the D-MPU took it. An entry of size 0 frees the slot. */
static inline bool dmpu_write(int slot, struct entry entry)
{
	return FABRIC_CALL(CALL_WRITE_ENTRY, slot, entry.base, entry.size, rule_of(entry));
}

/* Reads, writes or fetches eight bytes for an enclave, which cannot map the fabric. */
static inline bool fabric_access(enum permission kind, unsigned long address, unsigned long *word)
{
	unsigned long values[NOTE_VALUES] = { kind, address, *word };

	lab_device_call(CALL_ACCESS, values);
	*word = values[1];
	return values[0];
}

/* One write, of @size zeros. The D-MPU checks it like any other: false means that it refused. */
static inline bool fabric_zero(unsigned long base, unsigned long size)
{
	return FABRIC_CALL(CALL_ZERO, base, size);
}

/* Leaves a request in this node's mailbox, for its inspector. */
static inline void post(struct request request)
{
	FABRIC_CALL(CALL_POST, request.kind, request.base, request.size, request.permissions);
}

/* The nodes take turns. This lets the other one work, and returns when it is done. */
static inline void pass_turn(void)
{
	FABRIC_CALL(CALL_PASS_TURN, 0);
}

#endif
