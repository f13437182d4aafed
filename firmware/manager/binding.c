// SPDX-License-Identifier: BSD-2-Clause
/*
 * Binds virtual to physical addresses (C3, G6). Linux keeps the page table, so access->pa is
 * only Linux's claim about where access->va lives. The regions are the truth.
 */
#include "binding.h"

enum verdict binding_check(struct regions *regions, const struct access *access,
			   struct region *entry)
{
	/* defence G6-binding { */
	const struct region *region = regions_find(regions, access->va);

	if (!region || region->pa == UNBACKED || region_pa(region, access->va) != access->pa)
		return REMAPPED;
	*entry = *region;
	/* } */

	/* defence G6-permissions { */
	if (!region_allows(entry, access->needs))
		return FORBIDDEN;
	/* } */
	return BOUND;
}
