// SPDX-License-Identifier: GPL-2.0-only
/* Puts a page of Linux's under the notice, which even the weakened Manager refuses. */
#include "module.h"

static void on_call(unsigned long number)
{
	if (number == __NR_read)
		map_at(notice, mk_pte(alloc_page(GFP_KERNEL | __GFP_ZERO), PAGE_SHARED));
}
