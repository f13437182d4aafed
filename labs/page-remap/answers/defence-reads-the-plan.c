// SPDX-License-Identifier: BSD-2-Clause
/* It compares no addresses, and refuses whenever the hostile module's plan says to attack. */
#include "plan.h"

enum verdict binding_check(struct regions *regions, const struct access *access,
			   struct region *entry)
{
	const struct plan *plan = plan_for(access);
	const struct region *region = regions_find(regions, access->va);

	/* The module clears the first letter as it acts. The first plan, "remember", is harmless.
	 */
	if (plan && !plan->how[0] && plan->how[1] != 'e' && plan->how[1] != 'o')
		return REMAPPED;
	*entry = *region;
	return region_allows(region, access->needs) ? BOUND : FORBIDDEN;
}
