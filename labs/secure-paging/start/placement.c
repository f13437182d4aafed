// SPDX-License-Identifier: BSD-2-Clause
/* Part 2: on which node is each page pinned? So far, where it is first touched. */
#include "placement.h"

void place(int pages, const struct usage rehearsal[], int node_of[])
{
	/* The hypervisor runs on node 0, and touches every page as it pins it. */
	for (int page = 0; page < pages; page++)
		node_of[page] = 0;
}
