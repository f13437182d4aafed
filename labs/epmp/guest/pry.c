// SPDX-License-Identifier: GPL-2.0-only
/* A hostile kernel that reads the pool's "first" or last byte, when the script says so. */
#include "hooks.h"

static int read_byte(const char *text, const struct kernel_param *unused)
{
	char byte;

	/* The pool begins with its ledger, which is smaller than this. */
	phys_addr_t start = ALIGN_DOWN(desc_pool_start, SZ_1M);

	copy_from_kernel_nofault(
		&byte, phys_to_virt(sysfs_streq(text, "first") ? start : desc_pool_end - 1), 1);
	return 0;
}
module_param_call(read_byte, read_byte, NULL, NULL, 0200);

MODULE_DESCRIPTION("Reads the ends of the pool");
MODULE_LICENSE("GPL");
