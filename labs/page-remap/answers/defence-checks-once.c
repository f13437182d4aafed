// SPDX-License-Identifier: BSD-2-Clause
/* Trusts the region that it checked last. */
#include "binding.h"

enum verdict binding_check(struct regions *regions, const struct access *access,
			   struct region *entry)
{
	static ulong checked_va;
	const struct region *region = regions_find(regions, access->va);

	if (!region || region->pa == UNBACKED)
		return REMAPPED;
	if (region->va != checked_va && region_pa(region, access->va) != access->pa)
		return REMAPPED;
	checked_va = region->va;
	*entry = (struct region){ page_of(access->va), PAGE, page_of(access->pa), region->perms };
	return region_allows(region, access->needs) ? BOUND : FORBIDDEN;
}
