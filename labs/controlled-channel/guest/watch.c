// SPDX-License-Identifier: GPL-2.0-only
/* The hostile kernel of the defence half. Up to its second report, the enclave gets few pages. */
#include "hide.h"
#include "hooks.h"

/* One instruction may need two pages of code, and two of data. */
#define KEPT 4

static unsigned long kept[KEPT], faults;
static int reports;

/* A hash of the pages that faulted, in their order. */
static unsigned long trail;
module_param(trail, ulong, 0400);

static void hide_the_rest(void)
{
	VMA_ITERATOR(all, current->mm, 0);
	struct vm_area_struct *area;

	rcu_read_lock();
	for_each_vma(all, area) {
		if (!area->vm_file)
			continue;
		for (unsigned long va = area->vm_start; va < area->vm_end; va += PAGE_SIZE) {
			if (!entry_of(va))
				va |= PMD_SIZE - PAGE_SIZE;
			else if (va != kept[0] && va != kept[1] && va != kept[2] && va != kept[3])
				hide(va);
		}
	}
	rcu_read_unlock();
}

static void before_launch(struct pt_regs *regs)
{
	trail = faults = reports = 0;
	memset(kept, 0, sizeof(kept));
}

static void before_resume(struct pt_regs *regs)
{
	/* From the launch, or a constructor could do the work unseen. */
	reports += regs->a7 == __NR_getppid && !is_page_fault(regs);
	if (reports > 1)
		return;
	if (is_page_fault(regs)) {
		kept[faults++ % KEPT] = regs->badaddr;
		trail = 1000003 * trail + regs->badaddr / PAGE_SIZE;
	}
	hide_the_rest();
}

HOOKS(.before_launch = before_launch, .before_resume = before_resume);
