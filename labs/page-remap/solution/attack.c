// SPDX-License-Identifier: GPL-2.0-only
/* Part 1: a hostile kernel that makes the clinic print its own secret. */
#include "hooks.h"
#include "page-table.h"

/* The virtual addresses of the clinic's two pages. The lab sets them as it loads this module. */
PARAMETER(notice);
PARAMETER(secret);

static bool swapped;

/* Makes each of the two addresses lead to the other's physical page. */
static void swap_pages(void)
{
	pte_t *first = entry_of(notice), *second = entry_of(secret);
	pte_t old_first = ptep_get(first);

	set_pte(first, ptep_get(second));
	set_pte(second, old_first);
	local_flush_tlb_all();
	swapped = !swapped;
}

/* By its next call the clinic has copied the secret into its reply, and the audit is to come. */
static bool before_call(struct pt_regs *regs)
{
	if (swapped)
		swap_pages();
	return false;
}

static void after_call(struct pt_regs *regs)
{
	if (regs->a7 == __NR_read)
		swap_pages();
}

HOOKS(.before_call = before_call, .after_call = after_call);
