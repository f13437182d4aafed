/* SPDX-License-Identifier: BSD-2-Clause */
/* A thread's true registers, as trap.S saves them. */
#pragma once

#define SAVED_X(n) (8 * (n))
#define SAVED_F(n) (8 * (32 + (n)))
#define SAVED_FCSR (8 * 64)
#define SAVED_SCRATCH (8 * 65)

#ifndef __ASSEMBLER__

#include "base.h"

enum { RA = 1, SP = 2, TP = 4, A0 = 10, A1, A2, A7 = 17 };

struct registers {
	ulong x[32], f[32], fcsr;
	ulong scratch; /* the running hart's mscratch, which meanwhile points here */
	ulong pc;
};

_Static_assert(offsetof(struct registers, scratch) == SAVED_SCRATCH, "trap.S relies on this");

/* All that Linux learns of a trap. Every register that is not here reads as zero. */
struct shown {
	ulong a[8];
	ulong cause, address;
};

#endif
