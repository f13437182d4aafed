/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * Real harts run side by side, so a store by one can land between any two instructions of another.
 * Here they take turns. To get such a race, we use up all but the last few instructions of a turn.
 */
#ifndef CUT_H
#define CUT_H

/* The emulator's, in instructions. */
#define TURN 50000
/* About what relax() runs of a turn by itself. */
#define OWN_INSTRUCTIONS 20

/* Call it just after a pause. The other hart then gets a turn once about @more have run. */
static inline void cut_turn_after(long more)
{
	long spare = TURN - OWN_INSTRUCTIONS - more, pairs = spare / 2;

	__asm__ volatile("	beqz %1, 1f\n"
			 "	nop\n"
			 "1:	addi %0, %0, -1\n"
			 "	bnez %0, 1b"
			 : "+&r"(pairs)
			 : "r"(spare & 1)
			 : "memory");
}

#endif
