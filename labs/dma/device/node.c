// SPDX-License-Identifier: BSD-2-Clause
/* An accelerator with no protection of its own: it does whatever its port or its program says. */
#include "device.h"

static void add(unsigned char *memory)
{
	struct block blocks[2];

	memcpy(blocks, memory, sizeof(blocks));
	for (int i = 0; i < BLOCK_WORDS; i++)
		blocks[1].word[i] += blocks[0].word[i];
	memcpy(memory, blocks, sizeof(blocks));
}

enum status perform(unsigned int node, struct step step, bool by_linux)
{
	enum status status = STEP_DONE;

	if (step.operation == FETCH || step.operation == SEND)
		status = transfer(node, step, by_linux);
	else if (step.operation == ADD)
		add(rack.ports[node].memory);
	else if (step.operation != NOTHING)
		status = STEP_FAULT;
	record_changes();
	return status;
}

bool access_port(uint64_t offset, unsigned int size, uint64_t *value, bool is_store)
{
	uint64_t node = offset / sizeof(struct port), place = offset % sizeof(struct port);

	if (node >= NODES || place + size > sizeof(struct port))
		return false;
	struct port *port = &rack.ports[node];

	if (!is_store)
		*value = 0;
	if (rack.owners[node]) {
		record("dma.shut", node, is_store);
	} else if (!is_store) {
		memcpy(value, (char *)port + place, size);
	} else {
		memcpy((char *)port + place, value, size);
		if (place == offsetof(struct port, step.operation))
			port->status = perform(node, port->step, true);
		record_changes();
	}
	return true;
}

bool lab_device_access(struct lab_caller caller, uint64_t offset, unsigned int size,
		       uint64_t *value, bool is_store)
{
	(void)caller;
	return access_port(offset, size, value, is_store);
}
