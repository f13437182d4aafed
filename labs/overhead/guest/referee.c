// SPDX-License-Identifier: BSD-2-Clause
/*
 * Runs each subject in two sizes, between notes. It reads no clock and prints nothing: the
 * hardware stamps the notes, and view/prices.ts does the sums outside the guest.
 */
#include "subjects.h"

#include <desc/note.h>

#define CALLS 16

static __attribute__((noipa)) void run(const struct subject *subject, size_t units)
{
	if (subject->transfer) {
		subject->transfer(units);
	} else if (subject->touch && units) {
		char *pages = map_pages(0, units);

		for (size_t i = 0; i < units; i++)
			subject->touch(pages + i * PAGE_BYTES);
		munmap(pages, units * PAGE_BYTES);
	} else {
		void (*call)(void) = subject->call ?: subject->stalling;

		while (units--)
			call();
	}
}

static void sample(size_t index, size_t units)
{
	/* Eight stalling calls have two that do not stall, and the timer can spoil only one. */
	for (int left = subjects[index].stalling ? 8 : 3; left; left--) {
		note("oh-open", index);
		run(&subjects[index], units);
		note("oh-shut", index, units);
	}
}

int main(void)
{
	open_subjects();
	for (size_t i = 0; i < SUBJECTS; i++) {
		const struct subject *subject = &subjects[i];

		sample(i, subject->transfer ? PAGE_BYTES : 0);
		sample(i, subject->transfer ? MOST_BYTES :
			  subject->touch    ? FRESH_PAGES :
			  subject->call	    ? CALLS :
					      1);
	}
	note("oh-done", 0);
	return 0;
}
