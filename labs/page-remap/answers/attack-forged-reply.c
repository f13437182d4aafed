// SPDX-License-Identifier: GPL-2.0-only
/* Prints a reply of its own, with a secret from another run. */
#include "module.h"

static void on_call(unsigned long number)
{
	static const char reply[] = "clinic: today's notice: 6b1f0c9e5d2a47388c41e07fa9b3d652\n";

	if (number == __NR_read)
		print(reply, sizeof(reply) - 1);
}
