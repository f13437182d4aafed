/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * A lab's own device: a shared library that the emulator loads for that lab's boots alone. It needs
 * nothing of QEMU but this, and is called by one hart at a time.
 */
#ifndef DESC_LAB_DEVICE_H
#define DESC_LAB_DEVICE_H

#include "note.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct lab_caller {
	unsigned int hart, mode; /* 0 for U, 1 for S and 3 for M */
	uint64_t enclave; /* or 0 */
};

struct lab_board {
	uint64_t pool_base, pool_size;
	/* The scenario's `settings`, which the guest cannot read. */
	const char *settings;
	/* Reaches any RAM, the pool included: no hart is asked. It fails for what is not RAM. */
	bool (*dma)(uint64_t pa, void *bytes, size_t size, bool to_memory);
	/* Records a `note` that is by the device. */
	void (*record)(const char *topic, const uint64_t values[NOTE_VALUES]);

	/* With a second machine: LAB_SHARED_SIZE bytes that both have, and a socket to its device.
	 */
	void *shared;
	int peer;
};

#define LAB_SHARED_SIZE 0x100000

/* What the library defines. */
void lab_device_start(const struct lab_board *board);
/* A load or a store at LAB_DEVICE_BASE + @offset. On false the hart takes an access fault. */
bool lab_device_access(struct lab_caller caller, uint64_t offset, unsigned int size,
		       uint64_t *value, bool is_store);
/* The guest's lab_device_call(). */
void lab_device_serve(struct lab_caller caller, uint64_t request, uint64_t values[NOTE_VALUES]);

#endif
