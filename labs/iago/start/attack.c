// SPDX-License-Identifier: GPL-2.0-only
/* Part 1: a hostile kernel that answers mmap() with memory that is in use. */
#include "hooks.h"
#include "visit.h"

#include <linux/mman.h>

/* The virtual address of the reception's struct visit, which begins a page. */
PARAMETER(visit);

/* Return true to have served the call yourself, with its result in regs->a0. */
static bool before_call(struct pt_regs *regs)
{
	pr_info("attack: system call %lu(%#lx, %#lx, %#lx, %#lx)\n", regs->a7, regs->orig_a0,
		regs->a1, regs->a2, regs->a3);
	/* TODO: steps 2 to 4. */
	return false;
}

HOOKS(.before_call = before_call);
