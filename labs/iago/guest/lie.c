// SPDX-License-Identifier: GPL-2.0-only
/* The hostile kernel of the defence half. It answers the call after the report by itself. */
#include "plan.h"

PARAMETER(answer);

static bool before_call(struct pt_regs *regs)
{
	arm_on_report(regs);
	if (is_report(regs))
		return false;
	if (carry_out("exactly"))
		regs->a0 = answer;
	else if (carry_out("off-by"))
		regs->a0 = regs->orig_a0 + answer;
	else
		return false;
	return true;
}

HOOKS(.before_launch = drop_plan, .before_call = before_call);
