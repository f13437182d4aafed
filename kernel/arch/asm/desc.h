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

/* On standard hardware these take the place of Linux's own. A string that it cannot get gives -1.
 */
extern bool desc_manager_copies;
unsigned long desc_copy_user(void *to, void *from, unsigned long size);
unsigned long desc_clear_user(void *to, unsigned long size);
long desc_copy_string(char *to, const char __user *from, long most);
unsigned long fallback_scalar_usercopy(void *to, const void *from, unsigned long size);

#endif
