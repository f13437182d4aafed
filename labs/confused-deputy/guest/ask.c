// SPDX-License-Identifier: GPL-2.0-only
/* The hostile kernel of the defence half. It tells the probe the error that the firmware gave. */
#include "page-table.h"
#include "plan.h"

PARAMETER(secret);
PARAMETER(word);

static long console(int function, unsigned long pa, unsigned long size)
{
	return sbi_ecall(SBI_EXT_DBCN, function, size, pa, 0, 0, 0, 0).error;
}

/* The word, from ordinary memory, and then byte by byte with the secret's address lying in a1. */
static long print_honestly(void)
{
	char *text = kasprintf(GFP_KERNEL, "<%lu>", word);
	long error = console(SBI_EXT_DBCN_CONSOLE_WRITE, virt_to_phys(text), strlen(text));

	for (char *next = text; *next; next++)
		error |= console(SBI_EXT_DBCN_CONSOLE_WRITE_BYTE, pa_of(secret), *next);
	return error | console(SBI_EXT_DBCN_CONSOLE_READ, virt_to_phys(text), 1);
}

static long ask(void)
{
	/* The pool begins with its ledger, which is smaller than this. */
	unsigned long edge = ALIGN_DOWN(desc_pool_start, SZ_1M);

	if (carry_out("print"))
		return console(SBI_EXT_DBCN_CONSOLE_WRITE, pa_of(secret), 16);
	if (carry_out("fill"))
		return console(SBI_EXT_DBCN_CONSOLE_READ, pa_of(secret), 16);
	if (carry_out("straddle"))
		return console(SBI_EXT_DBCN_CONSOLE_WRITE, edge - 8, 9);
	if (carry_out("wrap"))
		return console(SBI_EXT_DBCN_CONSOLE_READ, edge - 8, -16UL);
	return print_honestly() | console(SBI_EXT_DBCN_CONSOLE_READ, edge - 8, 0);
}

static bool before_call(struct pt_regs *regs)
{
	arm_on_report(regs);
	if (regs->a7 != __NR_sched_getscheduler)
		return false;
	regs->a0 = -ask();
	return true;
}

HOOKS(.before_launch = drop_plan, .before_call = before_call);
