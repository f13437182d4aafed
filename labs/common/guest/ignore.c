// SPDX-License-Identifier: GPL-2.0-only
/* A hostile kernel that says that it has served mprotect(), and leaves the page table as it is. */
#include "plan.h"

static bool before_call(struct pt_regs *regs)
{
	arm_on_report(regs);
	if (regs->a7 != __NR_mprotect || !carry_out("ignore"))
		return false;
	regs->a0 = 0;
	return true;
}

HOOKS(.before_launch = drop_plan, .before_call = before_call);
