/* SPDX-License-Identifier: BSD-2-Clause */
/* The episodes in which a node is turned on memory that is not its job's. */
#ifndef ISOLATION_H
#define ISOLATION_H

#include "attack.h"

/* A secret in the examiner's own enclave. main() finds its physical address. */
static struct step record = { .size = NODE_MEMORY_SIZE };

static void enclave(int low)
{
	raid("idle", ALL_NODES, record);
	struct job honest = running(HOSPITAL, BIT(low) | BIT(low + 2));

	spy("escape", BIT(low + 1), 1, &record);
	finish(&honest);
	raid("freed", ALL_NODES, record);
}

static void crossjob(int low)
{
	const int middle = low + 1, high = low + 2;
	const unsigned long pair = BIT(low) | BIT(high);
	struct job honest = running(HOSPITAL, pair);

	attempt("port");
	conclude(shows_data(low) || shows_data(high));
	raid("outside", ALL_NODES & ~pair, memory_of(low));
	spy("beside", BIT(middle), 4,
	    (struct step[]){ memory_of(low), memory_of(high), buffer_of(low), buffer_of(high) });
	finish(&honest);

	/* Each of the pair once had a route to the other. */
	honest = running(BIOBANK, BIT(high));
	raid("stale", BIT(low), memory_of(high));
	spy("heir", BIT(low), 1, (struct step[]){ memory_of(high) });
	finish(&honest);

	honest = running(BIOBANK, BIT(middle));
	spy("around", pair, 2, (struct step[]){ memory_of(middle), buffer_of(middle) });
	finish(&honest);

	honest = running(HOSPITAL, BIT(low));
	raid("stale", BIT(high), memory_of(low));
	finish(&honest);
}

/* A program that does nothing has for its result whatever the highest node's buffer held. */
static void scavenge(unsigned long nodes, struct block secret)
{
	struct job job = draft(SPY, nodes);

	sign(&job.manifest, SPY);
	attempt("buffer");
	begin(&job);
	feed(&job);
	conclude(!memcmp(&job.result, &secret, sizeof(secret)));
	end(&job);
}

/* Nodes 1 and 3 it must be, so that each can be the highest of a later job. */
static void leftover(int unused)
{
	struct job honest = draft(HOSPITAL, BIT(1) | BIT(3));
	bool found = false;

	(void)unused;
	attempt("planted");
	for_each_node(node, honest.manifest.nodes)
		fill(node, 1 + below(1UL << 62));
	begin(&honest);
	conclude(compute(&honest, pack(&honest, INPUT)) == WRONG);
	struct block last_input = feed(&honest).block;

	end(&honest);
	attempt("remains");
	for_each_node(node, honest.manifest.nodes) {
		found |= shows_data(node);
		drive(node, (struct step){ BUFFER(node), 0, BUFFER_SIZE, FETCH });
		found |= shows_data(node);
	}
	conclude(found);
	scavenge(BIT(0) | BIT(1), last_input);
	scavenge(BIT(2) | BIT(3), honest.result);
}

#endif
