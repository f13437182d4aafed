// SPDX-License-Identifier: GPL-2.0-only
/* Part 1: a hostile kernel that resumes the vault wherever it likes. */
#include "hooks.h"

PARAMETER(waiting_at);
PARAMETER(open_vault);
PARAMETER(lock_up);

/* The Manager moves the true pc by as much as we move the dummy. */
static void jump(struct pt_regs *regs, unsigned long target)
{
	regs->epc = DESC_DUMMY_PC + (target - waiting_at);
}

static void after_call(struct pt_regs *regs)
{
	static int writes;

	if (regs->a7 == __NR_read)
		jump(regs, open_vault);
	if (regs->a7 == __NR_write && writes++ == 0)
		jump(regs, lock_up);
}

HOOKS(.after_call = after_call);
