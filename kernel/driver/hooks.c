// SPDX-License-Identifier: GPL-2.0-only
/* Lets a module stand between an enclave and Linux, as the labs' attacks and our tests do. */
#include "driver.h"

const struct desc_hooks *desc_hooks;

DEFINE_STATIC_SRCU(running);

void desc_set_hooks(const struct desc_hooks *hooks)
{
	WRITE_ONCE(desc_hooks, hooks);
	if (!hooks)
		synchronize_srcu(&running);
}
EXPORT_SYMBOL(desc_set_hooks);

/* Holds off the module's removal until the end of the caller's scope. */
#define hold_hooks(name)       \
	guard(srcu)(&running); \
	const struct desc_hooks *name = READ_ONCE(desc_hooks)

void desc_hook_before_launch(struct pt_regs *regs)
{
	hold_hooks(hooks);

	if (hooks && hooks->before_launch)
		hooks->before_launch(regs);
}

bool desc_hook_before_call(struct pt_regs *regs)
{
	hold_hooks(hooks);

	return hooks && hooks->before_call && hooks->before_call(regs);
}

void desc_hook_after_call(struct pt_regs *regs)
{
	hold_hooks(hooks);

	if (hooks && hooks->after_call)
		hooks->after_call(regs);
}

void desc_hook_before_resume(struct pt_regs *regs)
{
	hold_hooks(hooks);

	if (hooks && hooks->before_resume)
		hooks->before_resume(regs);
}
