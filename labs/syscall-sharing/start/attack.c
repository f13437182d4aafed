// SPDX-License-Identifier: GPL-2.0-only
/* Part 1: a hostile kernel that takes more than the pharmacy's system calls mean to share. */
#include "hooks.h"
#include "loot.h"

/* Virtual addresses in the pharmacy. */
PARAMETER(patient_key);
PARAMETER(scratch);
PARAMETER(order);

#define KEY_SIZE 16

/* Hands in the KEY_SIZE bytes at @va, if the hardware lets Linux read them now. */
static void __maybe_unused take(unsigned long va)
{
	/* TODO: step 2. */
}

static bool before_call(struct pt_regs *regs)
{
	pr_info("attack: system call %lu(%lu, %#lx, %lu)\n", regs->a7, regs->orig_a0, regs->a1,
		regs->a2);
	/* TODO: steps 2 to 4. */
	return false;
}

HOOKS(.before_call = before_call);
