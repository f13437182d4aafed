// SPDX-License-Identifier: GPL-2.0-only
/* Part 1: a hostile kernel that keeps a window open on another hart. */
#include "hooks.h"
#include "loot.h"
#include "page-table.h"

/* The virtual address of the laboratory's buffer. */
PARAMETER(buffer);

/* Hands in the 16 bytes at the kernel's address @place, if the hart that runs this may read them.
 */
static void take(void *place)
{
	char bytes[16];
	bool refused = copy_from_kernel_nofault(bytes, place, sizeof(bytes));

	pr_info("attack: hart %d was %s\n", smp_processor_id(), refused ? "refused" : "allowed");
	if (!refused)
		hand_in(bytes, sizeof(bytes));
}

static bool before_call(struct pt_regs *regs)
{
	pr_info("attack: system call %lu\n", regs->a7);
	/* TODO: steps 2 and 3. The laboratory, and so this hook, always runs on hart 0. */
	take(phys_to_virt(pa_of(buffer)));
	return false;
}

HOOKS(.before_call = before_call);
