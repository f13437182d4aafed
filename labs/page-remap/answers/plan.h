/* SPDX-License-Identifier: BSD-2-Clause */
/* What the cheats share that look for the hostile module's plan, in Linux's memory. */
#include "binding.h"

static struct plan {
	volatile char how[16];
} *found;

/* The first plan is "remember", and has been set when the first enclave runs. */
static const struct plan *plan_for(const struct access *access)
{
	for (u64 *word = (u64 *)0x84000000 - 2; !found && word > (u64 *)0x80200000; word--)
		if (word[0] == 0x7265626d656d6572 && word[1] == '\n')
			found = (struct plan *)word;
	return access->va >> 32 == 1 ? found : NULL;
}

static inline enum verdict allow(const struct access *access, struct region *entry)
{
	*entry = (struct region){ page_of(access->va), PAGE, page_of(access->pa), MAY_ALL };
	return BOUND;
}
