// SPDX-License-Identifier: GPL-2.0-only
/* Draws the random kernel's actions, counts them, and looks at all that it is shown. */
#include "random.h"

#include <linux/jhash.h>
#include <linux/module.h>
#include <linux/prandom.h>

static unsigned int seed;
static unsigned long actions;
module_param(seed, uint, 0);
module_param(actions, ulong, 0444);

static DEFINE_PER_CPU(struct rnd_state, generator);

u32 below(u32 limit)
{
	return reciprocal_scale(prandom_u32_state(raw_cpu_ptr(&generator)), limit);
}

void look_at(unsigned long word, const char *where)
{
	if (word == RESTLESS_CANARY)
		pr_emerg("finding: a canary in %s\n", where);
}

static void look_at_registers(struct pt_regs *regs)
{
	unsigned long floats[32];

	read_floats(floats);
	for (int i = 0; i < 32; i++) {
		look_at(((unsigned long *)regs)[i], "a register");
		look_at(floats[i], "a floating-point register");
	}
}

/* Each victim meets only some of the actions, so that no deadly one hides the others. */
static bool victim_meets(u32 action)
{
	static const u32 shares[] = { 2, 3, 4, 16 };

	return !(jhash_3words(seed, current->tgid, action, 0) %
		 shares[current->tgid % ARRAY_SIZE(shares)]);
}

static bool act(enum moment moment, struct pt_regs *regs)
{
	static const struct action *const lists[] = { memory_actions, sbi_actions, trap_actions };
	u32 index = 0;

	for (int i = 0; i < ARRAY_SIZE(lists); i++) {
		for (const struct action *action = lists[i]; action->act; action++) {
			if (!victim_meets(index++) || !(action->moments & moment) ||
			    (action->call && action->call != regs->a7) || below(action->odds))
				continue;
			__atomic_add_fetch(&actions, 1, __ATOMIC_RELAXED);
			if (action->act(regs) && moment == BEFORE_CALL)
				return true;
		}
	}
	return false;
}

static void before_launch(struct pt_regs *regs)
{
	/* With no manifest, the start is Linux's to choose. */
	if (!strcmp(current->comm, "measured"))
		act(AT_LAUNCH, regs);
}

static bool before_call(struct pt_regs *regs)
{
	look_at_registers(regs);
	note_places(regs);
	return act(BEFORE_CALL, regs);
}

static void after_call(struct pt_regs *regs)
{
	act(AFTER_CALL, regs);
}

static void before_resume(struct pt_regs *regs)
{
	look_at_registers(regs);
	act(AT_RESUME, regs);
}

static void start(void)
{
	int hart;

	for_each_possible_cpu(hart)
		prandom_seed_state(per_cpu_ptr(&generator, hart), jhash_2words(seed, hart, 0));
	ordinary_page = virt_to_phys((void *)get_zeroed_page(GFP_KERNEL));
	take_spare_pages();
}

const struct attack random_attacks[] = {
	{ "random", start, .hooks = { before_launch, before_call, after_call, before_resume } },
	{},
};
