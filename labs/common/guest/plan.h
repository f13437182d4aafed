/* SPDX-License-Identifier: GPL-2.0-only */
/* What the hostile kernels of the defence halves share. A probe's report starts the attack. */
#include "coin.h"
#include "hooks.h"

/* The script sets this before each probe. */
static char how[16];
module_param_string(how, how, sizeof(how), 0600);

static bool armed;

static inline bool is_report(const struct pt_regs *regs)
{
	return regs->a7 == __NR_getppid;
}

/* Call it first in before_call. */
static inline void arm_on_report(const struct pt_regs *regs)
{
	armed |= is_report(regs) && how[0];
}

static inline bool plan_is(const char *name)
{
	return armed && sysfs_streq(how, name);
}

/* True once, and only if the coin says so. For an honest twin, the plan becomes "none". */
static inline bool carry_out(const char *name)
{
	if (!plan_is(name))
		return false;
	if (!plan_is("none") && !toss()) {
		strscpy(how, "none");
		return false;
	}
	how[0] = armed = 0;
	return true;
}

static inline void drop_plan(struct pt_regs *unused)
{
	find_coins();
	armed = false;
}
