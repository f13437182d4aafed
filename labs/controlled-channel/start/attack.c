// SPDX-License-Identifier: GPL-2.0-only
/* Part 1: a hostile kernel that learns a genome from page faults, on the whole Manager. */
#include "hide.h"
#include "hooks.h"
#include "loot.h"
#include "risk.h"

/* Virtual addresses in the victim: KINDS pages, and one. */
PARAMETER(table);
PARAMETER(risk);

static bool before_call(struct pt_regs *regs)
{
	pr_info("attack: system call %lu\n", regs->a7);
	/* TODO: begin to watch, and later hand in the genome, a byte for each marker. */
	return false;
}

/* Linux has served the fault by now, and may have mapped the page's neighbours too. */
static void before_resume(struct pt_regs *regs)
{
	if (is_page_fault(regs))
		pr_info("attack: a fault on the page at %#lx\n", regs->badaddr);
	/* TODO: steps 3 and 4. */
}

HOOKS(.before_call = before_call, .before_resume = before_resume);
