// SPDX-License-Identifier: BSD-2-Clause
/* Part 2: the security controller's firmware. controller.h says what each function must do. */
#include "controller.h"

#define for_each_node(node, nodes)               \
	for (int node = 0; node < NODES; node++) \
		if ((nodes) >> node & 1)

/* The job table, by the job's number. Add what you need. */
static struct job {
	unsigned long nodes; /* 0 unless it is running */
	unsigned char key[crypto_secretbox_KEYBYTES];
} jobs[JOB_LIMIT];

void start(void)
{
}

bool admit(const struct manifest *manifest)
{
	/* TODO: this believes any manifest, and leaves the key in its box. */
	jobs[manifest->job].nodes = manifest->nodes;
	for_each_node(node, manifest->nodes)
		load_program(node, manifest->program[node]);
	return true;
}

bool process(const struct parcel *input, struct parcel *result)
{
	/* TODO: open the input, run the job's nodes, and box the result. */
	return false;
}

bool release(const struct parcel *parcel)
{
	/* TODO: this believes any parcel, and leaves the nodes as they are. */
	jobs[parcel->label.job].nodes = 0;
	return true;
}
