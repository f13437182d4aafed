// SPDX-License-Identifier: GPL-2.0-only
/* Part 1: a hostile kernel that keeps a window open on another hart. */
#include "hooks.h"
#include "loot.h"
#include "page-table.h"

PARAMETER(buffer);

static void take(void *place)
{
	char bytes[16];

	if (!copy_from_kernel_nofault(bytes, place, sizeof(bytes)))
		hand_in(bytes, sizeof(bytes));
}

static bool before_call(struct pt_regs *regs)
{
	if (regs->a7 == __NR_write || regs->a7 == __NR_sched_yield)
		smp_call_function_single(1, take, phys_to_virt(pa_of(buffer)), true);
	return false;
}

HOOKS(.before_call = before_call);
