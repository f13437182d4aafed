// SPDX-License-Identifier: BSD-2-Clause
/* Asks only whether the page is the enclave's own, as the Manager of part 1 does. */
#include "binding.h"

enum verdict binding_check(struct regions *regions, const struct access *access,
			   struct region *entry)
{
	for_each_region(region, regions_all(regions)) {
		if (region->pa == UNBACKED || access->pa - region->pa >= region->size)
			continue;
		*entry = (struct region){ page_of(access->va), PAGE, page_of(access->pa),
					  region->perms };
		return region_allows(region, access->needs) ? BOUND : FORBIDDEN;
	}
	return REMAPPED;
}
