/* SPDX-License-Identifier: BSD-2-Clause */
/* What part 1's victim keeps in its memory. */
#ifndef PHARMACY_H
#define PHARMACY_H

#define KEY_SIZE 16

/* A patient's chart is a list of these. */
struct entry {
	unsigned long reading;
	unsigned long next; /* a virtual address in the victim, or 0 */
};

struct prescription {
	unsigned long patient, tablets;
	unsigned long check; /* patient ^ tablets */
};

/* What the attacker wants. */
#define MANY_TABLETS 1000

#endif
