// SPDX-License-Identifier: BSD-2-Clause
/* Part 2: NDA's wake-up rule. */
#include "wakeup.h"

bool may_wake(enum policy policy, const struct slot rob[], int count, int at)
{
	/* TODO: this is the unprotected core, where each result goes out at once. */
	return true;
}
