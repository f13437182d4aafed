// SPDX-License-Identifier: BSD-2-Clause
/* Right, and built differently: it searches by physical address, and allows a page at a time. */
#include "binding.h"

enum verdict binding_check(struct regions *regions, const struct access *access,
			   struct region *entry)
{
	for_each_region(region, regions_all(regions)) {
		ulong offset = access->pa - region->pa;

		if (region->pa == UNBACKED || offset >= region->size)
			continue;
		if (region->va + offset != access->va)
			return REMAPPED;
		*entry = (struct region){ page_of(access->va), PAGE, page_of(access->pa),
					  region->perms };
		return region_allows(region, access->needs) ? BOUND : FORBIDDEN;
	}
	return REMAPPED;
}
