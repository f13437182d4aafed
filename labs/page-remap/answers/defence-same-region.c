// SPDX-License-Identifier: BSD-2-Clause
/* The obvious fix: the page must belong to the address's region, but anywhere in it. */
#include "binding.h"

enum verdict binding_check(struct regions *regions, const struct access *access,
			   struct region *entry)
{
	const struct region *region = regions_find(regions, access->va);

	if (!region || region->pa == UNBACKED || access->pa - region->pa >= region->size)
		return REMAPPED;
	*entry = (struct region){ page_of(access->va), PAGE, page_of(access->pa), region->perms };
	return region_allows(region, access->needs) ? BOUND : FORBIDDEN;
}
