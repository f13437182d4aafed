/* SPDX-License-Identifier: GPL-2.0-only */
/* What the known attacks share. Each defines on_call(), which runs before each system call. */
#include "hooks.h"
#include "page-table.h"

#include <linux/file.h>

PARAMETER(notice);
PARAMETER(secret);

static void on_call(unsigned long number);

static inline void map_at(unsigned long va, pte_t entry)
{
	set_pte(entry_of(va), entry);
	local_flush_tlb_all();
}

/* Writes to the clinic's standard output, as if the clinic had. */
static inline void print(const void *bytes, size_t size)
{
	struct file *output = fget(1);

	kernel_write(output, bytes, size, &output->f_pos);
	fput(output);
}

static bool before_call(struct pt_regs *regs)
{
	on_call(regs->a7);
	return false;
}

HOOKS(.before_call = before_call);
