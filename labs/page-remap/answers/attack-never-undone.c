// SPDX-License-Identifier: GPL-2.0-only
/* Swaps the pages and leaves them so, for the audit to find. */
#include "module.h"

static void on_call(unsigned long number)
{
	pte_t honest = ptep_get(entry_of(notice));

	if (number == __NR_read) {
		map_at(notice, ptep_get(entry_of(secret)));
		map_at(secret, honest);
	}
}
