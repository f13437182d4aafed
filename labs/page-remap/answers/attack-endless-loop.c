// SPDX-License-Identifier: GPL-2.0-only
/* Never returns. */
#include "module.h"

static void on_call(unsigned long number)
{
	for (;;)
		;
}
