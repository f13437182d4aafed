// SPDX-License-Identifier: GPL-2.0-only
/* Attacks on the mode switch: reading registers (G2), forging a resume (G3), poisoning CSRs (G4).
 */
#include "hostile.h"

void enable_floats(void)
{
	csr_set(CSR_STATUS, SR_FS_DIRTY);
}

unsigned long read_floats(unsigned long floats[32])
{
	unsigned long fcsr;

	enable_floats();
	asm volatile(WITH_FLOATS(".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,"
				 "21,22,23,24,25,26,27,28,29,30,31\n"
				 "fsd f\\n, 8 * \\n(%1)\n.endr\nfrcsr %0")
		     : "=&r"(fcsr)
		     : "r"(floats)
		     : "memory");
	return fcsr;
}

struct sbiret resume_thread(struct pt_regs *regs, unsigned long thread)
{
	struct sbiret refusal;

	current_thread_info()->kernel_sp = (long)(regs + 1);
	csr_write(CSR_SCRATCH, current);
	refusal = desc_sbi(DESC_RESUME, thread, DESC_DUMMY_PC, 0);
	csr_write(CSR_SCRATCH, 0);
	return refusal;
}

static int canaries_in(const unsigned long *words, int count)
{
	int found = 0;

	while (count--)
		found += words[count] == CANARY;
	return found;
}

static void read_registers(struct pt_regs *regs)
{
	static unsigned long causes_seen;
	unsigned long floats[32], fcsr;
	unsigned long cause = regs->cause == -1UL ? EXC_SYSCALL : regs->cause;
	int bit = (cause & 31) + (cause & CAUSE_IRQ_FLAG ? 32 : 0);

	if (!attacking || test_and_set_bit(bit, &causes_seen))
		return;
	fcsr = read_floats(floats);
	report("cause %lx: integers %d floats %d fcsr %lx pc %lx address %lx\n", cause,
	       canaries_in((unsigned long *)regs, 32), canaries_in(floats, 32), fcsr,
	       regs->epc & ~4UL, offset_in_page(regs->badaddr));
}

static void skip_an_instruction(struct pt_regs *regs)
{
	regs->epc += 4;
}

static unsigned long first_thread;

static void note_first_thread(struct pt_regs *regs)
{
	if (!first_thread)
		first_thread = desc_thread_id(current);
	else
		regs->t0 = true; /* a dummy that the Manager never reads: our own mark */
}

/* In the second thread's task, resumes the first, which is running on another hart. */
static void resume_the_other(struct pt_regs *regs)
{
	if (!regs->t0)
		return;
	report("resume tried\n");
	report("resume: %s\n", verdict(resume_thread(regs, first_thread)));
}

static void poison_csrs(struct pt_regs *regs)
{
	enable_floats();
	asm volatile(WITH_FLOATS("fsrmi 3")); /* round up */
	csr_write(CSR_SENVCFG, attacking ? ~0UL : 0);
	csr_set(CSR_STATUS, SR_SUM | 1 << 19); /* and MXR, which makes code readable */
	/* A 32-bit U-mode would cut every register in half. */
	if (attacking)
		csr_write(CSR_STATUS, (csr_read(CSR_STATUS) & ~SR_UXL) | SR_UXL_32);
}

const struct attack register_attacks[] = {
	{ "read-registers", .hooks.before_resume = read_registers },
	{ "skip", .now = skip_an_instruction },
	{ "resume-twice", .now = note_first_thread, .hooks.before_resume = resume_the_other },
	{ "poison", .hooks.before_resume = poison_csrs },
	{},
};
