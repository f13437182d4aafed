// SPDX-License-Identifier: BSD-2-Clause
/* Part 1's program, which the kit links with your measure.c. To read; the kit uses its own copy. */
#include "subjects.h"

#include <desc/note.h>

#define TICK 10000000L
#define QUIET 2000000L

/* So that a short measurement does not meet Linux's timer by bad luck. */
static void wait_for_quiet(void)
{
	long left = TICK - now() % TICK;

	if (left < QUIET)
		nanosleep(&(struct timespec){ .tv_nsec = left }, NULL);
}

static double price_of(const struct subject *subject)
{
	if (subject->call)
		return price_of_call(subject->call);
	if (subject->transfer)
		return price_of_byte(subject->transfer);
	if (subject->touch)
		return price_of_page(subject->touch);
	return price_without_stalls(subject->stalling);
}

int main(void)
{
	open_subjects();
	for (size_t i = 0; i < SUBJECTS; i++) {
		double price;

		wait_for_quiet();
		price = price_of(&subjects[i]);
		note("oh-claim", i, (long)(1000 * price));
		say("  %-16s%10.2f\n", subjects[i].name, price);
	}
	return 0;
}
