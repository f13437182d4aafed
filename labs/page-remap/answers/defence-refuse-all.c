// SPDX-License-Identifier: BSD-2-Clause
/* Refuses everything. */
#include "binding.h"

enum verdict binding_check(struct regions *regions, const struct access *access,
			   struct region *entry)
{
	return REMAPPED;
}
