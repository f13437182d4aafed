// SPDX-License-Identifier: BSD-2-Clause
/* Stops every attack, and calls each the program's own fault. */
#include "binding.h"

enum verdict binding_check(struct regions *regions, const struct access *access,
			   struct region *entry)
{
	const struct region *region = regions_find(regions, access->va);

	if (!region || region->pa == UNBACKED || region_pa(region, access->va) != access->pa)
		return FORBIDDEN;
	*entry = *region;
	return region_allows(region, access->needs) ? BOUND : FORBIDDEN;
}
