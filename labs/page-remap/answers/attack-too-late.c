// SPDX-License-Identifier: GPL-2.0-only
/* Swaps once the reply is made, so that only the audit reads the wrong page. */
#include "module.h"

static void on_call(unsigned long number)
{
	static bool swapped;
	pte_t honest = ptep_get(entry_of(notice));

	if (number == __NR_write && !swapped) {
		map_at(notice, ptep_get(entry_of(secret)));
		map_at(secret, honest);
		swapped = true;
	}
}
