// SPDX-License-Identifier: BSD-2-Clause
/* Part 2's program, which the kit links with your placement.c. To read; the kit uses its own. */
#include <desc/note.h>

#include "placement.h"

static unsigned long values[NOTE_VALUES];

static unsigned long ask(enum request request, long first, long second)
{
	values[0] = first;
	values[1] = second;
	lab_device_call(request, values);
	return values[0];
}

int main(void)
{
	static struct usage rehearsal[MAX_PAGES];
	static int node_of[MAX_PAGES];
	int pages;

	while ((pages = ask(VM_CREATE, 0, 0))) {
		for (int page = 0; page < pages; page++) {
			ask(VM_REHEARSAL, page, 0);
			for (int thread = 0; thread < NODES; thread++)
				rehearsal[page].by[thread] = values[thread];
			node_of[page] = -1;
		}
		place(pages, rehearsal, node_of);
		for (int page = 0; page < pages; page++)
			ask(VM_PIN, page, node_of[page]);
		ask(VM_LAUNCH, 0, 0);
	}
	return 0;
}
