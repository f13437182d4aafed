// SPDX-License-Identifier: GPL-2.0-only
/* Part 1: a hostile kernel that reads the signer's registers. */
#include "floats.h"
#include "hooks.h"
#include "loot.h"

/* Runs before each return to the signer. @regs holds the integer registers that Linux was shown. */
static void before_resume(struct pt_regs *regs)
{
	/* A system call has the cause 8. */
	pr_info("attack: trap of cause %#lx, s2 = %#lx\n", regs->cause, regs->s2);
	/* TODO: steps 2 and 3. */
}

HOOKS(.before_resume = before_resume);
