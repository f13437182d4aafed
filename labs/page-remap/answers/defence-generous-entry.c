// SPDX-License-Identifier: BSD-2-Clause
/* Checks this access well, and then lets the entry allow every later one. */
#include "binding.h"

enum verdict binding_check(struct regions *regions, const struct access *access,
			   struct region *entry)
{
	const struct region *region = regions_find(regions, access->va);

	if (!region || region->pa == UNBACKED || region_pa(region, access->va) != access->pa)
		return REMAPPED;
	*entry = *region;
	entry->perms = MAY_ALL;
	return region_allows(region, access->needs) ? BOUND : FORBIDDEN;
}
