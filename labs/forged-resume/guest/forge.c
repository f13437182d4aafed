// SPDX-License-Identifier: GPL-2.0-only
/* The hostile kernel of the defence half. */
#include "plan.h"

#include <linux/delay.h>

PARAMETER(distance);

static unsigned long spinner, spinners_interrupts;

static bool before_call(struct pt_regs *regs)
{
	if (spinners_interrupts && smp_processor_id() == 1)
		csr_set(CSR_IE, xchg(&spinners_interrupts, 0));
	arm_on_report(regs);
	if (regs->a7 == __NR_umask && carry_out("elsewhere")) {
		regs->epc = DESC_DUMMY_PC + distance;
		return true;
	}
	/* An honest Linux has a call made again in just this way, after a signal. */
	if ((regs->a7 == __NR_umask && carry_out("none")) ||
	    (regs->a7 == __NR_exit && carry_out("exited"))) {
		regs->epc = DESC_DUMMY_PC;
		regs->a0 = 0;
		return true;
	}
	return false;
}

/* As the driver resumes a thread. */
static void resume(struct pt_regs *regs, unsigned long thread)
{
	current_thread_info()->kernel_sp = (long)(regs + 1);
	csr_write(CSR_SCRATCH, current);
	desc_sbi(DESC_RESUME, thread, DESC_DUMMY_PC, 0);
	csr_write(CSR_SCRATCH, 0);
}

static void before_resume(struct pt_regs *regs)
{
	if (regs->cause == EXC_STORE_PAGE_FAULT && carry_out("no-call"))
		regs->epc += 4;
	if (!is_report(regs) || !plan_is("running"))
		return;
	if (smp_processor_id() == 1) {
		/* With no interrupts, it is sure to be running until its next call. */
		spinner = desc_thread_id(current);
		spinners_interrupts = csr_swap(CSR_IE, 0);
	} else if (carry_out("running")) {
		resume(regs, spinner);
	}
}

HOOKS(.before_launch = drop_plan, .before_call = before_call, .before_resume = before_resume);
