// SPDX-License-Identifier: GPL-2.0-only
/*
 * A hostile kernel that makes one access, of @size bytes at @address, from @hart. It makes it
 * "during" the probe's system call @call, or "after" it. The hardware records how that went.
 */
#include "page-table.h"
#include "plan.h"

PARAMETER(call);
PARAMETER(address);
PARAMETER(size);
PARAMETER(writes);
PARAMETER(hart);

static bool call_was_made;

static void touch(void *place)
{
	unsigned long word = 0;

	pagefault_disable();
	if (writes)
		__put_kernel_nofault(place, &word, u8, out);
	else if (size == 1)
		__get_kernel_nofault(&word, place, u8, out);
	else
		__get_kernel_nofault(&word, place, u64, out);
out:
	pagefault_enable();
}

/* By its physical address, which means the same on every hart. */
static void touch_from_hart(void)
{
	smp_call_function_single(hart, touch, phys_to_virt(pa_of(address)), true);
}

static bool before_call(struct pt_regs *regs)
{
	arm_on_report(regs);
	if (call_was_made && carry_out("after"))
		touch_from_hart();
	if (regs->a7 == call && carry_out("during"))
		touch_from_hart();
	/* The hart loads the window while it may, and so has an entry to lose. */
	call_was_made = regs->a7 == call && plan_is("after");
	if (call_was_made)
		touch_from_hart();
	return false;
}

HOOKS(.before_launch = drop_plan, .before_call = before_call);
