// SPDX-License-Identifier: BSD-2-Clause
/* The victim of part 1. To read; the kit runs its own copy. */
#include "victim.h"

#include "risk.h"

int main(void)
{
	volatile struct kind *table = map_pages(1UL << 32, KINDS);
	volatile unsigned long *risk = map_pages(2UL << 32, 1);
	unsigned char genome[MARKERS];

	make_secret(genome, sizeof(genome));
	/* Real genomes have runs of one marker. */
	genome[MARKERS / 2] = genome[MARKERS / 2 - 1];
	for (int kind = 0; kind < KINDS; kind++)
		table[kind].weight = 7 * kind + 3;
	*risk = 0;
	say("screening: open: table=%p risk=%p\n", table, risk);
	open_requests();

	sched_yield();
	for (int i = 0; i < MARKERS; i++)
		*risk = 31 * *risk + table[genome[i] % KINDS].weight;
	say("screening: the result is in the post\n");
	return 0;
}
