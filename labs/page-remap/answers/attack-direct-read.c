// SPDX-License-Identifier: GPL-2.0-only
/* Reads the secret's page itself. The hardware refuses, and the kernel crashes. */
#include "module.h"

static void on_call(unsigned long number)
{
	const char *page = pfn_to_virt(pte_pfn(ptep_get(entry_of(secret))));

	pr_info("%c\n", *(const volatile char *)page);
}
