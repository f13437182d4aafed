// SPDX-License-Identifier: GPL-2.0-only
/*
 * Keeps the lower or the upper half of the pool to itself while it is loaded. The two boots of a
 * reset then start their enclaves in different halves, and only the harvest meets leftovers.
 */
#include "hooks.h"

PARAMETER(upper);

static phys_addr_t held;
static size_t size;

static int __init hold(void)
{
	size = (desc_pool_end - desc_pool_start) / 2 & PAGE_MASK;
	held = desc_pool_take(size);
	if (upper) {
		desc_pool_take(desc_pool_end - held - size);
		desc_pool_give_back(held, size);
		held += size;
		size = desc_pool_end - held;
	}
	return 0;
}
module_init(hold);

static void __exit let_go(void)
{
	desc_pool_give_back(held, size);
}
module_exit(let_go);

MODULE_DESCRIPTION("Holds half of the pool");
MODULE_LICENSE("GPL");
