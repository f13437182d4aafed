// SPDX-License-Identifier: GPL-2.0-only
/* Part 1: a hostile kernel that resumes the vault wherever it likes. */
#include "hooks.h"

/* Addresses in the vault's code. */
PARAMETER(waiting_at);
PARAMETER(open_vault);
PARAMETER(lock_up);

/* For a call that the vault made at waiting_at: makes it go on at @target. */
static void __maybe_unused jump(struct pt_regs *regs, unsigned long target)
{
	/* TODO: step 2. */
}

static void after_call(struct pt_regs *regs)
{
	pr_info("attack: after system call %lu, Linux would resume at %#lx\n", regs->a7, regs->epc);
	/* TODO: steps 3 and 4. */
}

HOOKS(.after_call = after_call);
