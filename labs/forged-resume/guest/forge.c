// SPDX-License-Identifier: GPL-2.0-only
/* The hostile kernel of the defence half. */
#include "plan.h"

PARAMETER(distance);

static unsigned long spinner, spinners_interrupts;
static bool resumed_twice;

/* The two harts would share the firmware's stack too, and hang. */
static void stop_if_resumed_twice(void)
{
	if (!resumed_twice)
		return;
	pr_emerg("lab stopped: a thread was running on hart 1, and hart 0 ran it too\n");
	sbi_ecall(SBI_EXT_SRST, SBI_EXT_SRST_RESET, SBI_SRST_RESET_TYPE_SHUTDOWN, 0, 0, 0, 0, 0);
}

static bool before_call(struct pt_regs *regs)
{
	stop_if_resumed_twice();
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
	stop_if_resumed_twice();
	if (regs->cause == EXC_STORE_PAGE_FAULT && carry_out("no-call"))
		regs->epc += 4;
	if (!is_report(regs) || !plan_is("running"))
		return;
	if (smp_processor_id() == 1) {
		/* With no interrupts, it is sure to be running until its next call. */
		spinner = desc_thread_id(current);
		spinners_interrupts = csr_swap(CSR_IE, 0);
	} else if (carry_out("running")) {
		resumed_twice = true;
		resume(regs, spinner);
		resumed_twice = false;
	}
}

HOOKS(.before_launch = drop_plan, .before_call = before_call, .before_resume = before_resume);
