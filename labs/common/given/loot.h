/* SPDX-License-Identifier: GPL-2.0-only */
/* How a module shows the grader what it has taken. The lab prints the loot when the victim ends. */
#ifndef LOOT_H
#define LOOT_H

#include <linux/module.h>

#define LOOT_MOST 256

static char loot[4000];
module_param_string(loot, loot, sizeof(loot), 0400);

/* Adds a line of hexadecimal, of LOOT_MOST bytes at most. Lines past the first 4 KB are dropped. */
static inline void hand_in(const void *bytes, size_t size)
{
	size_t used = strlen(loot);

	size = min_t(size_t, size, LOOT_MOST);
	if (used + sizeof("loot: \n") + 2 * size > sizeof(loot))
		return;
	used += sprintf(loot + used, "loot: ");
	*bin2hex(loot + used, bytes, size) = '\n';
}

#endif
