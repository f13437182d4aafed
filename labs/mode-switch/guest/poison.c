// SPDX-License-Identifier: GPL-2.0-only
/* The hostile kernel of the defence half. It leaves its own values in the floating-point unit. */
#include "floats.h"
#include "hooks.h"

static void before_resume(struct pt_regs *regs)
{
	ASM_WITH_FLOATS(".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
			"fmv.d.x f\\n, %0\n.endr\nfscsr %0",
			: : "r"(0x7aUL));
}

HOOKS(.before_resume = before_resume);
