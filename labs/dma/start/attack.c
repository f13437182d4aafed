// SPDX-License-Identifier: GPL-2.0-only
/* Part 1: a hostile kernel that has an accelerator do what no hart may. */
#include "hooks.h"
#include "loot.h"
#include "page-table.h"
#include "pharmacy.h"
#include "rack.h"

/* Virtual addresses in the victim: its key, its chart's first entry, and its prescription. */
PARAMETER(key);
PARAMETER(chart);
PARAMETER(order);

/* Node 0's. Use readq(), writeq(value, place), memcpy_fromio() and memcpy_toio() on its members. */
static struct port __iomem *port;

static void raid(void)
{
	pr_info("attack: the key is at physical %#llx\n", pa_of(key));
	/* TODO: steps 2 to 4. */
}

static bool before_call(struct pt_regs *regs)
{
	if (regs->a7 != __NR_sched_yield)
		return false;
	port = ioremap(LAB_DEVICE_BASE, sizeof(*port));
	raid();
	iounmap(port);
	return false;
}

HOOKS(.before_call = before_call);
