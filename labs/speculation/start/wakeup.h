/* SPDX-License-Identifier: BSD-2-Clause */
/* What the wake-up rule sees of the reorder buffer. */
#ifndef WAKEUP_H
#define WAKEUP_H

#include <stdbool.h>

#define ROB_SIZE 16

/* Rows 1 to 6 of the thesis's Table 6.2. BR is bypass restriction. */
enum policy { PERMISSIVE, PERMISSIVE_BR, STRICT, STRICT_BR, LOAD_RESTRICTION, FULL, POLICIES };

enum kind {
	KIND_ARITHMETIC, /* and CLOCK */
	KIND_LOAD,
	KIND_SPECIAL, /* reads a privileged register */
	KIND_STORE,
	KIND_BRANCH, /* IF_BELOW and UNLESS_BELOW, whose direction is guessed */
	KIND_JUMP, /* whose target is guessed */
	KIND_OTHER, /* nothing about it is guessed, and it has no result */
};

struct slot {
	enum kind kind;
	/* It has executed. For a branch, a jump or a store, that means it is resolved. */
	bool done;
};

/*
 * rob[@at] has a result: may it wake the instructions that need it? rob[0] is the oldest, the head.
 * After a no, the core asks again whenever these arguments have changed.
 */
bool may_wake(enum policy policy, const struct slot rob[], int count, int at);

#endif
