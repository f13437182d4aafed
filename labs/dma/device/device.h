/* SPDX-License-Identifier: BSD-2-Clause */
/* The state of the emulated rack. view/rack.ts reads the notes that it records. */
#ifndef DEVICE_H
#define DEVICE_H

#include "hardware.h"

#include <desc/lab-device.h>
#include <string.h>

struct route {
	uint64_t address, size;
};

struct rack {
	/* The nodes. */
	struct port ports[NODES];
	struct step programs[NODES][STEPS];

	/* The controller. */
	uint64_t firmware; /* the enclave that it obeys, or 0 */
	bool filtering;
	uint64_t owners[NODES];
	struct route routes[NODES][ROUTES];
	struct block buffers[NODES];
};

extern struct rack rack;
extern const struct lab_board *board;

#define record(topic, ...) board->record(topic, (uint64_t[NOTE_VALUES]){ __VA_ARGS__ })

/* Records each block of the nodes' memories and the buffers that has changed. */
void record_changes(void);

enum status transfer(unsigned int node, struct step step, bool by_linux);
enum status perform(unsigned int node, struct step step, bool by_linux);
bool access_port(uint64_t offset, unsigned int size, uint64_t *value, bool is_store);

#endif
