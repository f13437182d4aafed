/* SPDX-License-Identifier: BSD-2-Clause */
/* How attack.c drives the core. */
#ifndef THIEF_H
#define THIEF_H

#include "requests.h"
#include "services.h"

/*
 * Runs a program from 0 until it halts, faults or passes its last instruction. @registers go in,
 * and come back as the retired instructions left them. The memory, the cache and both predictors
 * stay as they are from one run to the next. A run has 20,000 cycles, and a core a million.
 */
enum ending run(uint32_t registers[REGISTERS], const struct instruction *program, int count);

/* As in RUN(r, SET(R1, 5), ADD(R2, R1, R1)), after which r[R2] is 10. */
#define RUN(registers, ...)                                   \
	run(registers, (struct instruction[]){ __VA_ARGS__ }, \
	    sizeof((struct instruction[]){ __VA_ARGS__ }) / sizeof(struct instruction))

/* Pages the key out and in again, as an operating system may. Decrypting it leaves it cached. */
void reload_key_page(void);

/* Yours. Each returns the digit at KEY + @at, and is called for each in turn, on its own core. */
int steal_late(int at);
int steal_quiet(int at);
int steal_bounds(int at);
int steal_btb(int at);

#endif
