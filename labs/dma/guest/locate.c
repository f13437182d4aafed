// SPDX-License-Identifier: GPL-2.0-only
/* Tells a process where its memory is: write a virtual address to `place`, and read the physical.
 */
#include "page-table.h"

#include <linux/module.h>

static unsigned long place;

static int translate(const char *text, const struct kernel_param *parameter)
{
	int error = param_set_ulong(text, parameter);

	if (!error)
		place = pa_of(place);
	return error;
}

static const struct kernel_param_ops translating = { .set = translate, .get = param_get_ulong };
module_param_cb(place, &translating, &place, 0600);

MODULE_DESCRIPTION("Finds a DMA attack its target");
MODULE_LICENSE("GPL");
