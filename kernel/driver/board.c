// SPDX-License-Identifier: GPL-2.0-only
/* What differs on gem5, where our devices are a script behind desc/doorbell.h. */
#include "driver.h"

#include <desc/devices.h>
#include <desc/doorbell.h>
#include <linux/of.h>
#include <linux/reboot.h>

bool desc_on_gem5;

long desc_ring(phys_addr_t address, unsigned long value, const void *out, size_t size, void *in)
{
	guard(irqsave)();
	return doorbell_ring(smp_processor_id(), address, value, out, size, in);
}

static void tell_manager(void *unused)
{
	desc_sbi(DESC_RESTORED);
}

/* Each run starts here, from one checkpoint. gem5 24 leaves PMP out of it, and the host is new. */
void desc_checkpoint(void)
{
	desc_ring(GEM5_CHECKPOINT, 0, NULL, 0, NULL);
	guard(preempt)();
	tell_manager(NULL);
	smp_call_function(tell_manager, NULL, true);
}

static int stop(struct sys_off_data *unused)
{
	return desc_ring(GEM5_STOP, 0, NULL, 0, NULL);
}

static int __init find_board(void)
{
	desc_on_gem5 = of_machine_is_compatible("desc,gem5");
	if (!desc_on_gem5)
		return 0;
	register_sys_off_handler(SYS_OFF_MODE_POWER_OFF, SYS_OFF_PRIO_HIGH, stop, NULL);
	register_sys_off_handler(SYS_OFF_MODE_RESTART, SYS_OFF_PRIO_HIGH, stop, NULL);
	return 0;
}
core_initcall(find_board);
