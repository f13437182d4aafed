/* SPDX-License-Identifier: BSD-2-Clause */
/* What launcher.c asks of your placement.c. */
#ifndef PLACEMENT_H
#define PLACEMENT_H

#include "models.h"

/* How often each thread used one page in a rehearsal: the same program, on other data. */
struct usage {
	long by[NODES];
};

/* Sets node_of[page] for each of the @pages. It is called once a program, before that runs. */
void place(int pages, const struct usage rehearsal[], int node_of[]);

#endif
