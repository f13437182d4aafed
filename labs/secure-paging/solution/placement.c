// SPDX-License-Identifier: BSD-2-Clause
/* A page with an owner goes to its owner. The shared ones then even out the controllers' loads. */
#include "placement.h"

static long total_of(const struct usage *usage)
{
	long total = 0;

	for (int thread = 0; thread < NODES; thread++)
		total += usage->by[thread];
	return total;
}

/* The thread that makes two thirds of the accesses, or -1. */
static int owner_of(const struct usage *usage)
{
	for (int thread = 0; thread < NODES; thread++)
		if (3 * usage->by[thread] > 2 * total_of(usage))
			return thread;
	return -1;
}

static int hottest_unplaced(int pages, const struct usage rehearsal[], const int node_of[])
{
	int hottest = -1;

	for (int page = 0; page < pages; page++)
		if (node_of[page] < 0 &&
		    (hottest < 0 || total_of(&rehearsal[page]) > total_of(&rehearsal[hottest])))
			hottest = page;
	return hottest;
}

static int idlest(const long load[NODES])
{
	int best = 0;

	for (int node = 1; node < NODES; node++)
		if (load[node] < load[best])
			best = node;
	return best;
}

void place(int pages, const struct usage rehearsal[], int node_of[])
{
	long load[NODES] = { 0 };
	int page;

	for (page = 0; page < pages; page++) {
		node_of[page] = owner_of(&rehearsal[page]);
		if (node_of[page] >= 0)
			load[node_of[page]] += total_of(&rehearsal[page]);
	}
	/* The hottest first, so that the small ones can fill the gaps. */
	while ((page = hottest_unplaced(pages, rehearsal, node_of)) >= 0) {
		node_of[page] = idlest(load);
		load[node_of[page]] += total_of(&rehearsal[page]);
	}
}
