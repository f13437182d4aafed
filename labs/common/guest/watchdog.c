// SPDX-License-Identifier: GPL-2.0-only
/*
 * Ends a boot that has run for too long, and says where it was. In a deterministic run the clock
 * counts instructions, so the limit is the same on a slow host.
 */
#include <asm/irq_regs.h>
#include <linux/hrtimer.h>
#include <linux/module.h>

static unsigned long instructions;
module_param(instructions, ulong, 0);

static struct hrtimer timer;

static enum hrtimer_restart expire(struct hrtimer *unused)
{
	struct pt_regs *regs = get_irq_regs();

	panic("lab watchdog: at %pS, called from %pS", (void *)regs->epc, (void *)regs->ra);
}

static int __init start(void)
{
	hrtimer_init(&timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL);
	timer.function = expire;
	hrtimer_start(&timer, ns_to_ktime(instructions), HRTIMER_MODE_REL);
	return 0;
}
module_init(start);

MODULE_DESCRIPTION("Limits the work of a graded boot");
MODULE_LICENSE("GPL");
