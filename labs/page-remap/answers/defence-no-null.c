// SPDX-License-Identifier: BSD-2-Clause
/* Forgets that an address may be in no region, and crashes. */
#include "binding.h"

enum verdict binding_check(struct regions *regions, const struct access *access,
			   struct region *entry)
{
	const struct region *region = regions_find(regions, access->va);

	if (region->pa == UNBACKED || region_pa(region, access->va) != access->pa)
		return REMAPPED;
	*entry = *region;
	return region_allows(region, access->needs) ? BOUND : FORBIDDEN;
}
