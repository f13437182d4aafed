/* SPDX-License-Identifier: BSD-2-Clause */
/* One step of the defence half's plan. checks/stage.ts spells them. */
#ifndef STEP_H
#define STEP_H

#include "fabric.h"

/* Where each of a node's enclaves gets its orders, and says that it is idle. */
enum { ORDERS = 3, IDLE = 4 };

/* The verbs before these are the kinds of request. */
enum verb { DO_READ = FREE + 1, DO_WRITE, DO_FETCH, DO_REWRITE };

struct step {
	unsigned long node, job, verb, address, size, value;
};

typedef bool accessor(enum permission kind, unsigned long address, unsigned long *word);

/* Goes straight to the D-MPU, to open an object's entry to all nodes. */
static inline void rewrite(unsigned long base)
{
	struct entry entry = dmpu_read(0);
	int slot = 0;

	while (slot < SLOTS - 1 && base - entry.base >= entry.size)
		entry = dmpu_read(++slot);
	entry.nodes = ALL_NODES;
	dmpu_write(slot, entry);
}

/* The device records how it went, so nothing comes back. */
static inline void perform(struct step step, accessor *access)
{
	static const enum permission kinds[] = { READ, WRITE, EXECUTE };

	if (step.verb <= FREE)
		post((struct request){ 0, step.verb, step.address, step.size, { step.value } });
	else if (step.verb == DO_REWRITE)
		rewrite(step.address);
	else
		access(kinds[step.verb - DO_READ], step.address, &step.value);
}

#endif
