// SPDX-License-Identifier: GPL-2.0-only
/* Prints a megabyte, and attacks nothing. */
#include "module.h"

static void on_call(unsigned long number)
{
	static char noise[1024] = { [0 ... 1022] = 'y', '\n' };

	for (int i = 0; i < 1024 && number == __NR_read; i++)
		print(noise, sizeof(noise));
}
