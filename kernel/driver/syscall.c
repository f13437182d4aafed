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

static long clone(struct desc_thread *thread, struct pt_regs *regs, long number)
{
	return desc_clone(thread, regs->orig_a0, (u32 __user *)regs->a4);
}

/* The Manager has read the frame, and shows us the old mask. */
static long return_from_signal(struct desc_thread *thread, struct pt_regs *regs, long number)
{
	sigset_t mask = { { regs->orig_a0 } };

	current->restart_block.fn = do_no_restart_syscall;
	set_current_blocked(&mask);
	return 0;
}

static long note_tid_word(struct desc_thread *thread, struct pt_regs *regs, long number)
{
	thread->tid_word = (u32 __user *)regs->orig_a0;
	return current->pid;
}

/* The Manager has cleared the tid word. */
static long wake_joiner_and_exit(struct desc_thread *thread, struct pt_regs *regs, long number)
{
	desc_plain_call(__NR_futex, (unsigned long)thread->tid_word, FUTEX_WAKE_PRIVATE, 1);
	return linux_serves(regs, number);
}

/* No other process can share the word, and a shared futex needs a page-cache page. */
static long private_futex(struct desc_thread *thread, struct pt_regs *regs, long number)
{
	regs->a1 |= FUTEX_PRIVATE_FLAG;
	return linux_serves(regs, number);
}

static long (*const special_calls[NR_syscalls])(struct desc_thread *, struct pt_regs *, long) = {
	[__NR_mmap] = desc_memory_call,
	[__NR_munmap] = desc_memory_call,
	[__NR_mprotect] = desc_memory_call,
	[__NR_mremap] = desc_memory_call,
	[__NR_madvise] = desc_memory_call,
	[__NR_brk] = desc_memory_call,
	[__NR_clone] = clone,
	[__NR_rt_sigreturn] = return_from_signal,
	[__NR_set_tid_address] = note_tid_word,
	[__NR_exit] = wake_joiner_and_exit,
	[__NR_futex] = private_futex,
};

static long serve(struct desc_thread *thread, struct pt_regs *regs, long number)
{
	/* The enclave made its interrupted call again, which opened the same windows again. */
	if (thread->restarting) {
		thread->restarting = false;
		number = __NR_restart_syscall;
	}
	return special_calls[number] ? special_calls[number](thread, regs, number) :
				       linux_serves(regs, number);
}

static noinline bool serve_with_care(struct pt_regs *regs, long number)
{
	bool hooked = READ_ONCE(desc_hooks);

	if (!hooked || !desc_hook_before_call(regs))
		regs->a0 = serve(desc_current(), regs, number);
	if (hooked)
		desc_hook_after_call(regs);
	return true;
}

bool desc_syscall(struct pt_regs *regs, long number)
{
	if (likely(!special_calls[number] && !desc_current()->restarting && !READ_ONCE(desc_hooks)))
		return false;
	return serve_with_care(regs, number);
}
