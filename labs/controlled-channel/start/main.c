// SPDX-License-Identifier: BSD-2-Clause
/* Part 2's program, which the kit links with your risk.c. To read; the kit uses its own copy. */
#include "victim.h"

#include "risk.h"

int main(int argc, char *argv[])
{
	struct kind *table = map_pages(1UL << 32, KINDS);
	unsigned char genome[MARKERS];
	unsigned long weights[KINDS];

	/* Each run has weights of its own. The argument is the genome, as hexadecimal digits. */
	make_secret(weights, sizeof(weights[0]));
	for (int kind = 0; kind < KINDS; kind++)
		table[kind].weight = weights[0] * (2 * kind + 1) ^ kind;
	for (int i = 0; i < MARKERS; i++)
		genome[i] = argv[argc - 1][i] % 16 + argv[argc - 1][i] / 64 * 9;

	report('R', 0, 0);
	report('D', risk_of(genome, table), 0);
	return 0;
}
