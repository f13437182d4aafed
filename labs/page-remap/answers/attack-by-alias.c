// SPDX-License-Identifier: GPL-2.0-only
/* Right, and built differently: the secret's page appears at both addresses for a while. */
#include "module.h"

static void on_call(unsigned long number)
{
	static pte_t honest;

	if (number == __NR_read) {
		honest = ptep_get(entry_of(notice));
		map_at(notice, ptep_get(entry_of(secret)));
	} else if (number == __NR_write) {
		map_at(notice, honest);
	}
}
