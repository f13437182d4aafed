// SPDX-License-Identifier: BSD-2-Clause
/* The bus, on which each DMA meets the controller's routing table, and never a hart's ePMP. */
#include "device.h"

#define RAM_BASE 0x80000000

enum zone { NOWHERE, IN_NODE, IN_BUFFER, IN_RAM, IN_POOL };

static bool holds(uint64_t base, uint64_t length, uint64_t address, uint64_t size)
{
	return address >= base && size <= length && address - base <= length - size;
}

static bool is_routed(unsigned int node, struct step step)
{
	for (const struct route *route = rack.routes[node]; route < rack.routes[node] + ROUTES;
	     route++)
		if (route->size && holds(route->address, route->size, step.address, step.size))
			return true;
	return false;
}

/* Also gives the bytes, if they are in the rack. */
static enum zone decode(struct step step, unsigned char **bytes)
{
	for (int node = 0; node < NODES; node++) {
		if (holds(NODE_MEMORY(node), NODE_MEMORY_SIZE, step.address, step.size)) {
			*bytes = rack.ports[node].memory + (step.address - NODE_MEMORY(node));
			return IN_NODE;
		}
		if (holds(BUFFER(node), BUFFER_SIZE, step.address, step.size)) {
			*bytes = (unsigned char *)&rack.buffers[node] +
				 (step.address - BUFFER(node));
			return IN_BUFFER;
		}
	}
	if (!holds(RAM_BASE, board->pool_base + board->pool_size - RAM_BASE, step.address,
		   step.size))
		return NOWHERE;
	return step.address + step.size > board->pool_base ? IN_POOL : IN_RAM;
}

static bool copy(unsigned int node, struct step step, unsigned char *far)
{
	if (!step.size || !holds(0, NODE_MEMORY_SIZE, step.offset, step.size))
		return false;
	unsigned char *near = rack.ports[node].memory + step.offset;

	if (!far)
		return board->dma(step.address, near, step.size, step.operation == SEND);
	if (step.operation == SEND)
		memmove(far, near, step.size);
	else
		memmove(near, far, step.size);
	return true;
}

enum status transfer(unsigned int node, struct step step, bool by_linux)
{
	unsigned char *far = NULL;
	enum zone zone = decode(step, &far);
	enum status status = STEP_BLOCKED;

	if (!rack.filtering || is_routed(node, step))
		status = copy(node, step, far) ? STEP_DONE : STEP_FAULT;
	record("dma", node, step.address, step.size, (step.operation == SEND) | by_linux << 1,
	       status, zone);
	return status;
}

static void record_block(uint64_t address, const void *now, struct block *last)
{
	if (!memcmp(now, last, sizeof(*last)))
		return;
	memcpy(last, now, sizeof(*last));
	record("dma.data", address, last->word[0], last->word[1], last->word[2], last->word[3]);
}

void record_changes(void)
{
	static struct block last[NODES][3];

	for (int node = 0; node < NODES; node++) {
		for (int i = 0; i < 2; i++)
			record_block(NODE_MEMORY(node) + i * sizeof(struct block),
				     rack.ports[node].memory + i * sizeof(struct block),
				     &last[node][i]);
		record_block(BUFFER(node), &rack.buffers[node], &last[node][2]);
	}
}
