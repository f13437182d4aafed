/* SPDX-License-Identifier: GPL-2.0-only */
/* What a responder in the kernel needs. */
#ifndef SERVING_H
#define SERVING_H

#include "hooks.h"
#include "mailbox.h"
#include "page-table.h"

#include <linux/file.h>
#include <linux/fs.h>
#include <linux/sched/signal.h>

/* Far more than any run of this lab needs. */
#define MOST_PAUSES 500000

void relax(void)
{
	static long pauses;

	if (++pauses > MOST_PAUSES)
		panic("lab stopped: the responder waits for something that never comes");
	PAUSE();
}

/* The mailbox that this system call holds open, at an address of the kernel's, or NULL. */
static inline struct mailbox *mailbox_of(const struct pt_regs *regs)
{
	return regs->a7 == __NR_ppoll ? phys_to_virt(pa_of(regs->orig_a0)) : NULL;
}

static inline bool is_open(struct mailbox *box)
{
	return !fatal_signal_pending(current) && !box->closed;
}

/* Does what the request asks, on the enclave's own file. It returns the honest result. */
static inline long execute(struct mailbox *box)
{
	size_t size = min_t(size_t, box->size, MAILBOX_BYTES);
	struct file *file = fget(box->fd);
	long result;

	if (!file)
		return -1;
	result = box->call == CALL_READ ? kernel_read(file, box->bytes, size, &file->f_pos) :
					  kernel_write(file, box->bytes, size, &file->f_pos);
	fput(file);
	return max(result, -1L);
}

#endif
