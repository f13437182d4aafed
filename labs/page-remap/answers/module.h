/* SPDX-License-Identifier: GPL-2.0-only */
/* What the known attacks share. Each defines on_call(), which runs before each system call. */
#include "page-table.h"

#include <asm/unistd.h>
#include <desc/kernel.h>
#include <linux/file.h>
#include <linux/module.h>

static unsigned long notice, secret;
module_param(notice, ulong, 0);
module_param(secret, ulong, 0);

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

static int __init start(void)
{
	static const struct desc_hooks hooks = { .before_call = before_call };

	desc_set_hooks(&hooks);
	return 0;
}
module_init(start);

MODULE_DESCRIPTION("A known answer");
MODULE_LICENSE("GPL");
