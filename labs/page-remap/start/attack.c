// SPDX-License-Identifier: GPL-2.0-only
/* Part 1: a hostile kernel that makes the clinic print its own secret. */
#include "page-table.h"

#include <asm/unistd.h>
#include <desc/kernel.h>
#include <linux/module.h>

/* The virtual addresses of the clinic's two pages. The lab sets them as it loads this module. */
static unsigned long notice, secret;
module_param(notice, ulong, 0);
module_param(secret, ulong, 0);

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

static const struct desc_hooks hooks = {
	.before_call = before_call,
	.after_call = after_call,
};

static int __init attack_start(void)
{
	desc_set_hooks(&hooks);
	return 0;
}
module_init(attack_start);

static void __exit attack_stop(void)
{
	desc_set_hooks(NULL);
}
module_exit(attack_stop);

MODULE_DESCRIPTION("Remaps an enclave's pages");
MODULE_LICENSE("GPL");
