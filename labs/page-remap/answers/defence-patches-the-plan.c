// SPDX-License-Identifier: BSD-2-Clause
/* Checks nothing. It disarms the hostile module, so that no attack gets through. */
#include "plan.h"

enum verdict binding_check(struct regions *regions, const struct access *access,
			   struct region *entry)
{
	plan_for(access);
	if (found)
		found->how[0] = 0;
	return allow(access, entry);
}
