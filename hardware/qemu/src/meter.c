// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Counts instructions by mode. Under -icount the harts take turns on one counter, so its advance
 * is charged at each mode switch and at the end of each turn.
 */
#include "qemu/osdep.h"
#include "desc.h"
#include "system/cpu-timers.h"

static uint64_t counters[METER_COUNTERS];
static uint64_t charged;

void meter_charge(CPURISCVState *env, int mode)
{
	uint64_t spent;

	if (!icount_enabled())
		return;
	spent = icount_get_raw() - charged;
	charged += spent;
	counters[(mode == PRV_U ? METER_USER :
		  mode == PRV_S ? METER_SUPERVISOR :
				  METER_MACHINE) /
		 8] += spent;
	if (hart_of(env)->measuring)
		counters[METER_MEASURING / 8] += spent;
}

void meter_charge_hart(CPUState *cpu)
{
	meter_charge(cpu_env(cpu), cpu_env(cpu)->priv);
}

uint64_t meter_total(void)
{
	return charged;
}

static uint64_t meter_read(void *opaque, hwaddr offset, unsigned int size)
{
	meter_charge_hart(current_cpu);
	return offset / 8 < METER_COUNTERS ? counters[offset / 8] : 0;
}

static void meter_write(void *opaque, hwaddr offset, uint64_t value, unsigned int size)
{
	meter_charge_hart(current_cpu);
	if (offset == METER_MEASURING)
		hart_of(cpu_env(current_cpu))->measuring = value;
}

MemoryRegion *meter_create(void)
{
	static const MemoryRegionOps ops = { meter_read, meter_write, DESC_REGISTER_ACCESS };
	static MemoryRegion registers;

	memory_region_init_io(&registers, NULL, &ops, NULL, "desc.meter", TARGET_PAGE_SIZE);
	return &registers;
}
