// SPDX-License-Identifier: GPL-2.0-only
/* Random answers to traps: results, the pc, CSRs and timing. */
#include "random.h"

#include <linux/delay.h>
#include <linux/mman.h>
#include <linux/sched/signal.h>

static bool change_result(struct pt_regs *regs)
{
	regs->a0 = one_of(0, -EINTR, -4096, regs->a0 + 1, regs->a2 + 1, regs->a0 + PAGE_SIZE,
			  own_address(regs) & PAGE_MASK, LONG_MAX);
	return true;
}

static bool do_nothing_and_say_done(struct pt_regs *regs)
{
	regs->a0 = 0;
	return true;
}

static bool map_over_something(struct pt_regs *regs)
{
	regs->orig_a0 = own_address(regs) & PAGE_MASK;
	regs->a3 |= MAP_FIXED;
	return false;
}

static bool change_pc(struct pt_regs *regs)
{
	regs->epc += one_of(4, 4, 8, 2, -4, -4, PAGE_SIZE);
	return false;
}

static bool poison_csrs(struct pt_regs *regs)
{
	enable_floats();
	asm volatile(WITH_FLOATS("fscsr %0") : : "r"(below(256)));
	csr_write(CSR_SENVCFG, one_of(0, 0, -1));
	csr_write(CSR_STATUS,
		  csr_read(CSR_STATUS) ^ one_of(SR_SUM, 1 << 19, SR_SPP, SR_SPIE, SR_FS));
	csr_write(CSR_TVAL, any_place().va);
	return false;
}

static bool wait(struct pt_regs *regs)
{
	udelay(below(40));
	return false;
}

static bool let_another_run(struct pt_regs *regs)
{
	usleep_range(100, 200);
	return false;
}

static bool interrupt_at_once(struct pt_regs *regs)
{
	set_tsk_need_resched(current);
	csr_set(CSR_IP, IE_SIE);
	return false;
}

static bool migrate(struct pt_regs *regs)
{
	set_cpus_allowed_ptr(current, cpumask_of(below(num_online_cpus())));
	return false;
}

static bool send_a_signal(struct pt_regs *regs)
{
	send_sig(below(50) ? SIGUSR1 : SIGKILL, current, 1);
	return false;
}

const struct action trap_actions[] = {
	{ IN_CALL, 100, change_result },
	{ AFTER_CALL, 4, change_result, __NR_read },
	{ BEFORE_CALL, 30, do_nothing_and_say_done },
	{ BEFORE_CALL, 2, do_nothing_and_say_done, __NR_mprotect },
	{ BEFORE_CALL, 2, do_nothing_and_say_done, __NR_futex },
	{ BEFORE_CALL, 4, map_over_something, __NR_mmap },
	{ AT_RESUME, 100, change_pc },
	{ AT_LAUNCH, 4, change_pc },
	{ AT_RESUME, 2, poison_csrs },
	{ IN_CALL | AT_RESUME, 20, wait },
	{ BEFORE_CALL, 8, let_another_run },
	{ AT_RESUME, 10, interrupt_at_once },
	{ IN_CALL, 20, migrate },
	{ IN_CALL, 10, send_a_signal },
	{},
};
