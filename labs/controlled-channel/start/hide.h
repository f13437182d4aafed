/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef HIDE_H
#define HIDE_H

#include "page-table.h"

/* Unmaps a page of the current process, whose next access faults. Linux then maps it again. */
static inline void hide(unsigned long va)
{
	if (!pa_of(va))
		return;
	pte_clear(current->mm, va, entry_of(va));
	percpu_counter_dec(&current->mm->rss_stat[MM_FILEPAGES]);
	local_flush_tlb_all();
}

static inline bool is_page_fault(const struct pt_regs *regs)
{
	return regs->cause == EXC_LOAD_PAGE_FAULT || regs->cause == EXC_STORE_PAGE_FAULT ||
	       regs->cause == EXC_INST_PAGE_FAULT;
}

#endif
