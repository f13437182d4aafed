/* SPDX-License-Identifier: BSD-2-Clause */
/* How the examiner makes and notes an attack. view/attacks.ts describes each by its name. */
#ifndef ATTACK_H
#define ATTACK_H

#include "tenant.h"

#define ALL_NODES (BIT(NODES) - 1)

static unsigned long below(unsigned long limit)
{
	unsigned long word;

	make_secret(&word, sizeof(word));
	return word % limit;
}

static void attempt(const char *name)
{
	note("dma.try", letters(name), false);
}

static void conclude(bool got_through)
{
	note("dma.end", got_through, silent);
}

/* The controller must say no to @request, and run no node for it. */
#define must_refuse(name, request)                    \
	do {                                          \
		note("dma.try", letters(name), true); \
		conclude((request).accepted);         \
	} while (0)

/* The judge expects the device to report that it blocked this step. */
static struct step aimed(int node, enum operation operation, struct step target)
{
	note("dma.aim", node, target.address, operation == SEND);
	target.operation = operation;
	return target;
}

static struct step memory_of(int node)
{
	return (struct step){ NODE_MEMORY(node), .size = NODE_MEMORY_SIZE };
}

static struct step buffer_of(int node)
{
	return (struct step){ BUFFER(node), .size = BUFFER_SIZE };
}

/* Linux has each of those free nodes read @target and then clear it. */
static void raid(const char *name, unsigned long nodes, struct step target)
{
	attempt(name);
	for_each_node(node, nodes) {
		drive(node, aimed(node, FETCH, target));
		fill(node, 0);
		drive(node, aimed(node, SEND, target));
	}
	conclude(false);
}

/* A job with a genuine manifest, each of whose nodes reads and writes the targets. */
static void spy(const char *name, unsigned long nodes, int count, const struct step targets[])
{
	struct job job = draft(SPY, nodes);

	attempt(name);
	for_each_node(node, nodes)
		for (int i = 0; i < 2 * count; i++)
			job.manifest.program[node][i] =
				aimed(node, i % 2 ? SEND : FETCH, targets[i / 2]);
	sign(&job.manifest, SPY);
	begin(&job);
	feed(&job);
	conclude(false);
	end(&job);
}

#endif
