// SPDX-License-Identifier: BSD-2-Clause
/* Part 2: neither its addresses nor its branches depend on the genome. */
#include "risk.h"

unsigned long risk_of(const unsigned char genome[MARKERS], const volatile struct kind table[KINDS])
{
	unsigned long weights[KINDS] __attribute__((aligned(KINDS * sizeof(long)))), risk = 0;

	for (int kind = 0; kind < KINDS; kind++)
		weights[kind] = table[kind].weight;
	for (int i = 0; i < MARKERS; i++)
		risk = 31 * risk + weights[genome[i]];
	return risk;
}
