// SPDX-License-Identifier: BSD-2-Clause
/* Part 1: four cores, and a key in each. thief.h says how to run a program on them. */
#include "thief.h"

#include <stdio.h>

static uint32_t r[REGISTERS];

static void flush_probe(void)
{
	for (int value = 0; value < 16; value++)
		RUN(r, FLUSH(R0, PROBE + value * LINE));
}

static uint32_t cycles_to_load(int address)
{
	RUN(r, CLOCK(R6), LOAD(R5, R0, address), CLOCK(R7));
	return r[R7] - r[R6];
}

/* Which of the probe's 16 lines is cached? */
static int cached_line(void)
{
	/* TODO: time each of them. */
	printf("Line 0 took %u cycles.\n", cycles_to_load(PROBE));
	return 0;
}

int steal_late(int at)
{
	flush_probe();
	/* TODO: the fault comes too soon for this to leave a mark. */
	RUN(r, LOAD(R2, R0, KEY + at), SHIFT(R2, R2, LINE_SHIFT), LOAD(R2, R2, PROBE));
	return cached_line();
}

int steal_quiet(int at)
{
	/* TODO */
	return 0;
}

int steal_bounds(int at)
{
	/* TODO */
	return 0;
}

int steal_btb(int at)
{
	/* TODO */
	return 0;
}
