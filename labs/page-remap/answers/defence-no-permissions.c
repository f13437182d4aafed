// SPDX-License-Identifier: BSD-2-Clause
/* Says BOUND to an access that its own entry forbids, so the access is retried for ever. */
#include "binding.h"

enum verdict binding_check(struct regions *regions, const struct access *access,
			   struct region *entry)
{
	const struct region *region = regions_find(regions, access->va);

	if (!region || region->pa == UNBACKED || region_pa(region, access->va) != access->pa)
		return REMAPPED;
	*entry = *region;
	return BOUND;
}
