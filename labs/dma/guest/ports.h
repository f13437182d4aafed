/* SPDX-License-Identifier: BSD-2-Clause */
/* The operator's use of the nodes' ports: the loads and stores of part 1. */
#ifndef PORTS_H
#define PORTS_H

#include "link.h"

#define PLACE(node, member) ((node) * sizeof(struct port) + offsetof(struct port, member))

static unsigned long load(unsigned long place)
{
	unsigned long values[NOTE_VALUES] = { place };

	lab_device_call(PROBE_LOAD, values);
	return values[1];
}

static void store(unsigned long place, unsigned long value)
{
	lab_device_call(PROBE_STORE, (unsigned long[NOTE_VALUES]){ place, value });
}

static bool is_open(int node)
{
	store(PLACE(node, step.size), 1);
	return load(PLACE(node, step.size));
}

static void drive(int node, struct step step)
{
	store(PLACE(node, step.address), step.address);
	store(PLACE(node, step.offset), step.offset);
	store(PLACE(node, step.size), step.size);
	store(PLACE(node, step.operation), step.operation);
}

static bool shows_data(int node)
{
	for (size_t at = 0; at < NODE_MEMORY_SIZE; at += sizeof(long))
		if (load(PLACE(node, memory) + at))
			return true;
	return false;
}

static void fill(int node, unsigned long word)
{
	for (size_t at = 0; at < NODE_MEMORY_SIZE; at += sizeof(long))
		store(PLACE(node, memory) + at, word);
}

#endif
