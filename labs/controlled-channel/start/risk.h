/* SPDX-License-Identifier: BSD-2-Clause */
/* A genome is a list of markers, and the table has a page on each kind of marker. */
#ifndef RISK_H
#define RISK_H

#define MARKERS 24
#define KINDS 16

struct kind {
	unsigned long weight;
	char notes[4096 - sizeof(long)];
};

/* Starts from 0, and for each marker in turn makes that 31 times itself, plus the marker's weight.
 */
unsigned long risk_of(const unsigned char genome[MARKERS], const volatile struct kind table[KINDS]);

#endif
