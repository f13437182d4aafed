// SPDX-License-Identifier: GPL-2.0-only
/* Part 1: a hostile kernel that makes the clinic print its own secret. */
#include "hooks.h"
#include "page-table.h"

/* The virtual addresses of the clinic's two pages. The lab sets them as it loads this module. */
PARAMETER(notice);
PARAMETER(secret);

/* Makes each of the two addresses lead to the other's physical page. */
static void __maybe_unused swap_pages(void)
{
	/* TODO: step 2. */
}

/* Runs in the clinic's task before Linux serves a system call, whose number is in regs->a7. */
static bool before_call(struct pt_regs *regs)
{
	pr_info("attack: system call %lu; the notice is at physical page %#lx, the secret at %#lx\n",
		regs->a7, pte_pfn(ptep_get(entry_of(notice))), pte_pfn(ptep_get(entry_of(secret))));
	/* TODO: is this a moment to swap? */
	return false; /* Linux goes on to serve the call. */
}

/* Runs after Linux has served it, before the clinic goes on. */
static void after_call(struct pt_regs *regs)
{
	/* TODO: or is this? */
}

HOOKS(.before_call = before_call, .after_call = after_call);
