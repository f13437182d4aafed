// SPDX-License-Identifier: GPL-2.0-only
/* An enclave's system calls. Linux serves nearly all of them as it would anyone's. */
#include "driver.h"

#include <linux/futex.h>
#include <linux/signal.h>

long desc_plain_call(long number, unsigned long a0, unsigned long a1, unsigned long a2)
{
	struct pt_regs regs = { .orig_a0 = a0, .a1 = a1, .a2 = a2 };

	return linux_serves(&regs, number);
}

/* The Manager has read the frame, and shows us the old mask. */
static long return_from_signal(struct pt_regs *regs)
{
	sigset_t mask = { { regs->orig_a0 } };

	current->restart_block.fn = do_no_restart_syscall;
	set_current_blocked(&mask);
	return 0;
}

static long serve(struct desc_thread *thread, struct pt_regs *regs, long number)
{
	/* The enclave made its interrupted call again, which opened the same windows again. */
	if (unlikely(thread->restarting)) {
		thread->restarting = false;
		number = __NR_restart_syscall;
	}

	switch (number) {
	case __NR_mmap:
	case __NR_munmap:
	case __NR_mprotect:
	case __NR_mremap:
	case __NR_madvise:
	case __NR_brk:
		return desc_memory_call(thread, regs, number);
	case __NR_clone:
		return desc_clone(thread, regs->orig_a0, (u32 __user *)regs->a4);
	case __NR_rt_sigreturn:
		return return_from_signal(regs);
	case __NR_set_tid_address:
		thread->tid_word = (u32 __user *)regs->orig_a0;
		return current->pid;
	case __NR_exit:
		/* The Manager has cleared the word. */
		desc_plain_call(__NR_futex, (unsigned long)thread->tid_word, FUTEX_WAKE_PRIVATE, 1);
		break;
	case __NR_futex:
		/* No other process can share the word, and a shared futex needs a page-cache page.
		 */
		regs->a1 |= FUTEX_PRIVATE_FLAG;
		break;
	}
	return linux_serves(regs, number);
}

void desc_syscall(struct pt_regs *regs, long number)
{
	if (likely(!READ_ONCE(desc_hooks))) {
		regs->a0 = serve(desc_current(), regs, number);
		return;
	}
	if (!desc_hook_before_call(regs))
		regs->a0 = serve(desc_current(), regs, number);
	desc_hook_after_call(regs);
}
