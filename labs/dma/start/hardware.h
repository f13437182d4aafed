/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * The security controller's hardware. It obeys the first enclave that calls it after power-on,
 * which is your firmware, and nobody else. It ignores a node, slot or step that does not exist.
 */
#ifndef HARDWARE_H
#define HARDWARE_H

#include "rack.h"

/* Slots in the routing table, for each node. */
#define ROUTES 4

enum command {
	FILTER_ON,
	SET_ROUTE,
	SET_OWNER,
	RESET_NODE,
	LOAD_STEP,
	RUN_NODE,
	WRITE_BUFFER,
	READ_BUFFER,
};

#ifdef __riscv
#define COMMAND(command, ...) lab_device_call(command, (unsigned long[NOTE_VALUES]){ __VA_ARGS__ })

/* From now on a DMA passes only if it lies within one of its node's routes. Until now, all did. */
static inline void filter_on(void)
{
	COMMAND(FILTER_ON, 0);
}

/* Lets @node fetch from and send to those addresses of the bus. A @size of 0 empties the slot. */
static inline void set_route(int node, int slot, unsigned long address, unsigned long size)
{
	COMMAND(SET_ROUTE, node, slot, address, size);
}

/* Any @job but 0 closes the node's port: Linux's loads give 0, and its stores do nothing. */
static inline void set_owner(int node, unsigned long job)
{
	COMMAND(SET_OWNER, node, job);
}

/* Clears a node's memory and program. Its owner, routes and buffer are not part of the node. */
static inline void reset_node(int node)
{
	COMMAND(RESET_NODE, node);
}

static inline void load_program(int node, const struct step program[STEPS])
{
	for (int i = 0; i < STEPS; i++)
		COMMAND(LOAD_STEP, node, i, program[i].address, program[i].offset, program[i].size,
			program[i].operation);
}

/* Returns when the node has tried every step of its program. */
static inline void run_node(int node)
{
	COMMAND(RUN_NODE, node);
}

static inline void write_buffer(int node, struct block block)
{
	COMMAND(WRITE_BUFFER, node, block.word[0], block.word[1], block.word[2], block.word[3]);
}

static inline struct block read_buffer(int node)
{
	unsigned long values[NOTE_VALUES] = { node };

	lab_device_call(READ_BUFFER, values);
	return (struct block){ { values[1], values[2], values[3], values[4] } };
}
#endif

#endif
