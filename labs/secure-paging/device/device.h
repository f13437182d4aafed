/* SPDX-License-Identifier: BSD-2-Clause */
/* What the parts of the device share. None of this is in the guest's reach. */
#ifndef DEVICE_H
#define DEVICE_H

#include <desc/lab-device.h>

#include "models.h"

#define MAX_PROGRAMS 8
#define MAX_ACCESSES (1 << 19)

struct program {
	int pages, length;
	uint8_t accesses[MAX_ACCESSES];
	uint64_t usage[MAX_PAGES][NODES], rehearsal[MAX_PAGES][NODES];
};

extern struct program programs[MAX_PROGRAMS];
extern int program_count;

extern const struct lab_board *board;
#define tell(topic, ...) board->record(topic, (uint64_t[NOTE_VALUES]){ __VA_ARGS__ })

void epc_run(uint64_t values[NOTE_VALUES]);
void vm_serve(uint64_t request, uint64_t values[NOTE_VALUES]);

/* The fewest faults with which any policy, even one that knows the future, can run @accesses. */
int fewest_faults(const uint8_t accesses[], int length, int frames);

#endif
