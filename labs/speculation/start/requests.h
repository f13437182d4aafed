/* SPDX-License-Identifier: BSD-2-Clause */
/* What the guest may ask of the device that holds the core. thief.c and scheduler.c do the asking.
 */
#ifndef REQUESTS_H
#define REQUESTS_H

enum target { LATE, QUIET, BOUNDS, BTB, TARGETS };

enum request {
	OPEN_TARGET, /* an enum target; each opens once */
	APPEND, /* an instruction, for the next run */
	RUN_PROGRAM, /* the registers; answers with them, and then an enum ending */
	RELOAD_KEY,
	HAND_IN, /* the key, a byte for each digit; closes the target */
	OPEN_POLICY, /* an enum policy; each opens once. Answers with a question. */
	ANSWER, /* a bit for each slot that may wake. Answers with the next question. */
};

/* The values of a question. After the last one, ASKED is 0. */
enum {
	ASKED, /* a bit for each slot that has a result to broadcast */
	COUNT,
	KINDS, /* four bits a slot */
	DONE, /* a bit a slot */
};

/* Which value of RUN_PROGRAM's answer comes after the registers. */
#define ENDING 4

enum ending { RUNNING, HALTED, FAULTED, OUT_OF_CYCLES };

#endif
