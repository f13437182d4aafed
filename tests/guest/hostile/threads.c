// SPDX-License-Identifier: GPL-2.0-only
/* Attacks on threads (G9). */
#include "hostile.h"

/* Says that it changed the permissions, and leaves the page table as it is. */
static bool ignore_mprotect(struct pt_regs *regs)
{
	regs->a0 = 0;
	return attacking && regs->a7 == __NR_mprotect;
}

static void spawn_again(struct pt_regs *regs)
{
	if (regs->a7 == __NR_clone)
		report("second spawn: %s\n",
		       verdict(desc_sbi(DESC_SPAWN, desc_thread_id(current),
					desc_pool_take(DESC_THREAD_CONTROL_SIZE), regs->a0 + 100)));
}

/* pthread_join waits on the thread's tid word, until that is zero. */
static bool end_join_early(struct pt_regs *regs)
{
	if (!attacking || regs->a7 != __NR_futex)
		return false;
	attacking = false;
	report("tid word: %s\n", put_user(0, (int __user *)regs->orig_a0) ? "denied" : "cleared");
	regs->a0 = 0;
	return true;
}

const struct attack thread_attacks[] = {
	{ "ignore-mprotect", .hooks.before_call = ignore_mprotect },
	{ "spawn-again", .hooks.after_call = spawn_again },
	{ "early-join", .hooks.before_call = end_join_early },
	{},
};
