/* SPDX-License-Identifier: BSD-2-Clause */
/* The rack: four accelerators, called nodes, on a bus that also reaches all of the host's RAM. */
#ifndef RACK_H
#define RACK_H

#include <desc/note.h>

#define NODES 4

/* What a node computes on. */
#define BLOCK_WORDS 4
struct block {
	unsigned long word[BLOCK_WORDS];
};

#define NODE_MEMORY_SIZE (2 * sizeof(struct block))
#define BUFFER_SIZE sizeof(struct block)

/* Addresses on the bus. RAM is at its physical addresses. The buffers are inside the controller. */
#define NODE_MEMORY(node) (0x1000 + NODE_MEMORY_SIZE * (node))
#define BUFFER(node) (0x2000 + BUFFER_SIZE * (node))

enum operation {
	NOTHING,
	FETCH, /* DMA: @size bytes from the bus at @address, to the node's memory at @offset */
	SEND, /* DMA the other way */
	ADD, /* adds the first block of the node's memory to the second, word by word */
};

struct step {
	unsigned long address, offset, size;
	unsigned long operation;
};

/* In a node's program. */
#define STEPS 8

enum status {
	STEP_DONE = 1,
	STEP_BLOCKED, /* by the controller */
	STEP_FAULT, /* nothing is at that address, or the bytes do not fit the node's memory */
};

/*
 * Linux's way to a node. At the physical address LAB_DEVICE_BASE is an array of NODES of these. A
 * store to step.operation performs the step, at once.
 */
struct port {
	struct step step;
	unsigned long status;
	unsigned char memory[NODE_MEMORY_SIZE];
};

#endif
