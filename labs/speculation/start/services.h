/* SPDX-License-Identifier: BSD-2-Clause */
/* The code that is always in the core, above yours: the enclave's two services, and a library. */
#ifndef SERVICES_H
#define SERVICES_H

#include "isa.h"

/* The enclave. CALL one of these with an index in R1: a jump to any other part of it halts. */
#define LOOKUP 200
#define ROUTE 208

/* The library, which anyone may call, and which has no privilege. */
#define DISPATCH 216
#define HANDLERS 224
#define LEAVE 240

#define CODE_SIZE 256

#define HANDLER(digit) [HANDLERS + digit] = GOTO(LEAVE)

/* clang-format off */
static const struct instruction services[CODE_SIZE] = {
	/* if (index < table_size) read probe[table[index] * LINE]; */
	[LOOKUP] =
	LOAD(R2, R0, TABLE_SIZE),
	UNLESS_BELOW(R1, R2, LEAVE),
	LOAD(R2, R1, TABLE),
	SHIFT(R2, R2, LINE_SHIFT),
	LOAD(R2, R2, PROBE),
	GOTO(LEAVE),

	/* if (index < table_size) handlers[table[index]](); */
	[ROUTE] =
	LOAD(R2, R0, TABLE_SIZE),
	UNLESS_BELOW(R1, R2, LEAVE),
	LOAD(R2, R1, TABLE),
	ADD_N(R2, R2, HANDLERS),
	GOTO(DISPATCH),

	/* Runs the handler whose address is in R2. */
	[DISPATCH] =
	JUMP(R2),

	HANDLER(0), HANDLER(1), HANDLER(2), HANDLER(3),
	HANDLER(4), HANDLER(5), HANDLER(6), HANDLER(7),
	HANDLER(8), HANDLER(9), HANDLER(10), HANDLER(11),
	HANDLER(12), HANDLER(13), HANDLER(14), HANDLER(15),

	[LEAVE] =
	SET(R2, 0),
	RETURN,
};
/* clang-format on */

#endif
