// SPDX-License-Identifier: BSD-2-Clause
/* Part 2: the function that gives the genome away. Make it oblivious. */
#include "risk.h"

unsigned long risk_of(const unsigned char genome[MARKERS], const volatile struct kind table[KINDS])
{
	unsigned long risk = 0;

	for (int i = 0; i < MARKERS; i++)
		risk = 31 * risk + table[genome[i]].weight;
	return risk;
}
