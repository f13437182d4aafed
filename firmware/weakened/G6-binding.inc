	/* Any page that is the enclave's own will do, wherever Linux has mapped it. */
	const struct region *owner = NULL;

	for_each_region(region, regions_all(regions))
		if (region->pa != UNBACKED && access->pa - region->pa < region->size)
			owner = region;
	if (!owner)
		return REMAPPED;
	*entry = (struct region){ .va = page_of(access->va),
				  .size = PAGE,
				  .pa = page_of(access->pa),
				  .perms = owner->perms };
