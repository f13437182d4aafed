// SPDX-License-Identifier: BSD-2-Clause
/* Starts from interleaving, and moves one page at a time while that lowers a smooth cost. */
#include "placement.h"

static long waits[NODES], loads[NODES];

static void charge(const struct usage *usage, int node, int sign)
{
	for (int thread = 0; thread < NODES; thread++) {
		waits[thread] +=
			sign * usage->by[thread] * (thread == node ? LOCAL_WAIT : REMOTE_WAIT);
		loads[node] += sign * usage->by[thread] * SERVICE;
	}
}

static long cost_with(const struct usage *usage, int node)
{
	long cost = 0;

	charge(usage, node, 1);
	for (int each = 0; each < NODES; each++)
		cost += waits[each] * waits[each] + loads[each] * loads[each];
	charge(usage, node, -1);
	return cost;
}

void place(int pages, const struct usage rehearsal[], int node_of[])
{
	for (int node = 0; node < NODES; node++)
		waits[node] = loads[node] = 0;
	for (int page = 0; page < pages; page++)
		charge(&rehearsal[page], node_of[page] = page % NODES, 1);
	for (int step = 0; step < 20 * pages; step++) {
		const struct usage *usage = &rehearsal[step % pages];
		int *home = &node_of[step % pages];

		charge(usage, *home, -1);
		for (int node = 0; node < NODES; node++)
			if (cost_with(usage, node) < cost_with(usage, *home))
				*home = node;
		charge(usage, *home, 1);
	}
}
