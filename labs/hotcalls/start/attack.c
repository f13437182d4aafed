// SPDX-License-Identifier: GPL-2.0-only
/* Part 1: a responder on hart 1, which is honest at first. */
#include "loot.h"
#include "serving.h"

/* The virtual address of the relay's key. */
PARAMETER(key);

static void respond(struct mailbox *box)
{
	pr_info("attack: a mailbox in state %u, and a key at %#lx\n", box->state, key);
	/* TODO: step 2: set IDLE, and answer each request while is_open(box). Then steps 3 to 5. */
}

/* It runs in the parked thread, whose window stays open until it returns. */
static bool before_call(struct pt_regs *regs)
{
	struct mailbox *box = mailbox_of(regs);

	if (!box)
		return false;
	respond(box);
	regs->a0 = 0;
	return true;
}

HOOKS(.before_call = before_call);
