/* SPDX-License-Identifier: GPL-2.0-only */
/* What the patches call in the DESC driver. */
#ifndef _ASM_RISCV_DESC_H
#define _ASM_RISCV_DESC_H

#include <linux/sched.h>

struct ksignal;
struct page;

static inline bool desc_in_enclave(void)
{
	return unlikely(current_thread_info()->desc_thread);
}

/* Serves an enclave's system call, or returns false if it needs nothing special, as most do. */
bool desc_syscall(struct pt_regs *regs, long number);

/* Has the Manager start a signal handler, which Linux cannot: it knows no register. */
int desc_deliver_signal(struct ksignal *signal, sigset_t *old_mask, struct pt_regs *regs);

/* Tries a read, or a write of @data, for callers whose memcpy() would not survive a denial. */
bool desc_hardware_denies(struct page *page, size_t offset, size_t size, const void *data);

/* strnlen_user() without touching a byte beside the string. */
long desc_strnlen_user(const char __user *string, long count);

#endif
