// SPDX-License-Identifier: GPL-2.0-only
/* Part 1: a hostile kernel that answers mmap() with memory that is in use. */
#include "hooks.h"
#include "visit.h"

#include <linux/mman.h>

PARAMETER(visit);

static bool answer_read(struct pt_regs *regs, struct visit forged)
{
	regs->a0 = sizeof(forged) - copy_to_user((void __user *)regs->a1, &forged, sizeof(forged));
	return true;
}

static bool before_call(struct pt_regs *regs)
{
	static int reads;

	if (regs->a7 == __NR_mmap) {
		regs->orig_a0 = visit;
		regs->a3 |= MAP_FIXED;
	}
	if (regs->a7 == __NR_read)
		return answer_read(regs, (struct visit){ "Sam Doe", reads++ ? GUEST : DOCTOR });
	return false;
}

HOOKS(.before_call = before_call);
