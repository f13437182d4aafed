// SPDX-License-Identifier: BSD-2-Clause
/* Belady's rule on a guess: a page that has stayed away once will stay away as long again. */
#include <string.h>

#include "eviction.h"

/* A page that was seen this lately is still in use. */
#define PAUSE (2 * SCAN_PERIOD)

/* By page, so that it outlives an eviction. */
static struct history {
	long seen, absence;
} histories[MAX_PAGES];

void policy_start(void)
{
	memset(histories, 0, sizeof(histories));
}

void policy_scan(const struct frame frames[FRAMES], long now)
{
	for (int frame = 0; frame < FRAMES; frame++) {
		if (!frames[frame].accessed)
			continue;

		struct history *history = &histories[frames[frame].page];

		if (history->seen && now - history->seen > PAUSE)
			history->absence = now - history->seen;
		history->seen = now;
	}
}

static long time_to_next_use(const struct history *history, long now)
{
	long idle = now - history->seen;

	/* In use, never back before, or overdue: all that is known is its age, as in LRU. */
	if (idle <= PAUSE || idle > history->absence * 5 / 4)
		return idle;
	return history->absence - idle;
}

int policy_evict(const struct frame frames[FRAMES], long now, int wanted)
{
	long furthest = -1;
	int victim = 0;

	for (int frame = 0; frame < FRAMES; frame++) {
		long wait = time_to_next_use(&histories[frames[frame].page], now);

		if (wait > furthest) {
			furthest = wait;
			victim = frame;
		}
	}
	return victim;
}
