/* SPDX-License-Identifier: BSD-2-Clause */
/* The fabric, as one node's emulator sees it. Each of the two loads this device. */
#ifndef DEVICE_H
#define DEVICE_H

#include "dmpu.h"

#include <desc/lab-device.h>

/* For one turn of node 1. A plan's longest has a few dozen. */
#define LOG_RECORDS 8000

struct record {
	char topic[16];
	uint64_t values[NOTE_VALUES];
};

/* What both emulators map. A guest reaches `memory` alone, and that through the D-MPU. */
struct fabric {
	unsigned char memory[FABRIC_SIZE];
	struct entry table[SLOTS];
	/* What node 1 has done, until node 0 puts it in the trace. */
	uint64_t logged;
	struct record log[LOG_RECORDS];
};
_Static_assert(sizeof(struct fabric) <= LAB_SHARED_SIZE, "the fabric must fit the shared memory");

/* Who does something. */
struct actor {
	unsigned int node, job;
};

/* link.c. Only the node whose turn it is may touch the fabric. */
extern struct fabric *fabric;
void link_start(const struct lab_board *board, unsigned int node);
bool link_enter(void);
void link_pass_turn(void);
void link_record(const char *topic, struct actor actor, const uint64_t values[NOTE_VALUES - 1]);

/* view/records.ts reads these. */
#define RECORD(topic, actor, ...) \
	link_record(topic, actor, (uint64_t[NOTE_VALUES - 1]){ __VA_ARGS__ })

/* dmpu.c */
bool dmpu_access(struct actor actor, enum permission kind, uint64_t address, unsigned int size,
		 uint64_t *value);
bool dmpu_zero(struct actor actor, uint64_t address, uint64_t size);
bool dmpu_update(struct actor actor, uint64_t slot, struct entry entry);

/* mailbox.c */
void mailbox_serve(struct actor actor, enum fabric_call call, uint64_t values[NOTE_VALUES]);

#endif
