// SPDX-License-Identifier: BSD-2-Clause
/* Part 1: which page leaves the EPC? So far, the one that came in first. */
#include "eviction.h"

static int hand;

void policy_start(void)
{
	hand = 0;
}

void policy_scan(const struct frame frames[FRAMES], long now)
{
	/* TODO: remember what the accessed bits say. */
}

int policy_evict(const struct frame frames[FRAMES], long now, int wanted)
{
	return hand++ % FRAMES;
}
