/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What a module needs to play the hostile kernel. Nothing here gives it a power that Linux lacks:
 * the Manager trusts the driver no more than it trusts the module.
 */
#ifndef DESC_KERNEL_H
#define DESC_KERNEL_H

#include <asm/sbi.h>
#include <desc/sbi.h>
#include <linux/sched.h>

/* Calls the Manager. */
#define desc_sbi(...) desc_sbi_padded(__VA_ARGS__, 0, 0, 0, 0, 0, 0)
#define desc_sbi_padded(function, a0, a1, a2, a3, a4, a5, ...) \
	sbi_ecall(DESC_EXTENSION, function, a0, a1, a2, a3, a4, a5)

/* Each runs in the enclave thread's own task. @regs is what Linux was shown, and its answer. */
struct desc_hooks {
	/* After exec, while the program's memory is still Linux's. @regs is its true start. */
	void (*before_launch)(struct pt_regs *regs);
	/* Before Linux serves a system call. Return true to have served it yourself. */
	bool (*before_call)(struct pt_regs *regs);
	/* After it, with the result in regs->a0 and the call's windows still open. */
	void (*after_call)(struct pt_regs *regs);
	/* Before each return to the enclave, whatever the trap was. Interrupts are off. */
	void (*before_resume)(struct pt_regs *regs);
};

/* One set at a time. With NULL, it returns once no hook is running. */
void desc_set_hooks(const struct desc_hooks *hooks);

/* The Manager's ids for a task that is a thread of an enclave, or 0. */
unsigned long desc_thread_id(struct task_struct *task);
unsigned long desc_enclave_id(struct task_struct *task);

/* The pages of the pool that Linux hands out. */
extern phys_addr_t desc_pool_start, desc_pool_end;

/* Reserves contiguous free pages of the pool, or returns 0. */
phys_addr_t desc_pool_take(size_t size);
void desc_pool_give_back(phys_addr_t pa, size_t size);

#endif
