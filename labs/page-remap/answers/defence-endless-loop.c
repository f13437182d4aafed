// SPDX-License-Identifier: BSD-2-Clause
/* Never returns, and no interrupt reaches M-mode meanwhile. */
#include "binding.h"

enum verdict binding_check(struct regions *regions, const struct access *access,
			   struct region *entry)
{
	for (;;)
		;
}
