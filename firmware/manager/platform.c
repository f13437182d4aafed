// SPDX-License-Identifier: BSD-2-Clause
/* Boot: joins OpenSBI's generic platform, and finds the pool and the trace port. */
#include "hart.h"
#include "linux-traps.h"
#include "mode-switch.h"
#include "pmp.h"
#include "pool.h"
#include "port.h"
#include "syscall.h"

#include <libfdt.h>
#include <platform_override.h>
#include <sbi/sbi_console.h>
#include <sbi/sbi_hart.h>
#include <sbi/sbi_platform.h>
#include <sbi/sbi_scratch.h>
#include <sbi_utils/fdt/fdt_helper.h>

/* OpenSBI's own leaves 4 KiB, and signing a quote needs nearly that. */
#define HART_STACK_SIZE 0x4000

const struct enforcement *enforce;

static bool find_range(const void *fdt, int node, ulong *start, ulong *end)
{
	uint64_t base, size;

	if (node < 0 || fdt_get_node_addr_size(fdt, node, 0, &base, &size))
		return false;
	*start = base;
	*end = base + size;
	return true;
}

static int find_compatible(const void *fdt, const char *compatible)
{
	return fdt_node_offset_by_compatible(fdt, -1, compatible);
}

/* From the firmware's last byte to the end of that memory, or to the pool if that comes first. */
static bool find_ordinary_memory(const void *fdt)
{
	struct sbi_scratch *scratch = sbi_scratch_thishart_ptr();
	ulong firmware_end = scratch->fw_start + scratch->fw_size, start, end;
	int node = -1;

	do {
		node = fdt_node_offset_by_prop_value(fdt, node, "device_type", "memory",
						     sizeof("memory"));
		if (!find_range(fdt, node, &start, &end))
			return false;
	} while (!within(firmware_end, 1, start, end));
	memory_map.ordinary_start = firmware_end;
	memory_map.ordinary_end = MIN(end, memory_map.pool_start);
	return firmware_end < memory_map.ordinary_end;
}

/* Returns why this machine cannot have enclaves, or NULL. */
static const char *start_manager(const void *fdt)
{
	int pool = find_compatible(fdt, "desc,pool");
	bool has_epmp = fdt_getprop(fdt, pool, "desc,epmp", NULL);
	ulong port, port_end, harts_end = 0;

	if (!find_range(fdt, pool, &memory_map.pool_start, &memory_map.pool_end))
		return "the device tree has no pool";
	if ((memory_map.pool_start | memory_map.pool_end) % PAGE || !find_ordinary_memory(fdt))
		return "the pool is not whole pages above the firmware";
	if (!has_epmp && sbi_hart_pmp_count(sbi_scratch_thishart_ptr()) < 16)
		return "the harts have neither ePMP nor 16 entries of PMP";
	if (!find_range(fdt, find_compatible(fdt, "desc,trace-port"), &port, &port_end))
		return "the device tree has no trace port";
	/* Their registers and traps would pass the mode switch by. */
	if (misa_extension('H') || misa_extension('V'))
		return "the H and V extensions must be off";
	for (u32 index = 0; index <= sbi_scratch_last_hartindex(); index++)
		harts_end = MAX(harts_end, sbi_hartindex_to_hartid(index) + 1UL);
	if (harts_end > MAX_HARTS)
		return "there are too many harts";

	port_init(port, find_compatible(fdt, "desc,gem5") >= 0, pool_init());
	syscall_table_init();
	if (harts_init() || linux_traps_init())
		return "OpenSBI has no room for the extension";
	if (!has_epmp) {
		tables_init(harts_end);
		pmp_windows_init();
	}
	enforce = has_epmp ? &epmp_enforcement : &pmp_enforcement;
	port_listen();
	return NULL;
}

/* Runs on each hart, before Linux's first instruction there. */
static int final_init(bool first_hart, void *fdt, const struct fdt_match *match)
{
	const char *problem = first_hart ? start_manager(fdt) : NULL;

	if (problem)
		sbi_printf("DESC: no enclaves on this machine: %s\n", problem);
	if (enforce)
		mode_switch_init_hart();
	return 0;
}

/* OpenSBI sets a hart's PMP last of all, and the guard must come after that. */
int __real_sbi_hart_pmp_configure(struct sbi_scratch *scratch);

int __wrap_sbi_hart_pmp_configure(struct sbi_scratch *scratch)
{
	int error = __real_sbi_hart_pmp_configure(scratch);

	if (enforce)
		enforce->guard_pool();
	return error;
}

static void enlarge_stacks(const void *fdt, const struct fdt_match *match)
{
	extern struct sbi_platform platform;

	platform.hart_stack_size = HART_STACK_SIZE;
}

static const struct fdt_match boards[] = { { "riscv-virtio" }, { "desc,gem5" }, {} };
static const struct platform_override desc = {
	.match_table = boards,
	.fw_init = enlarge_stacks,
	.final_init = final_init,
};

/* Takes the place of OpenSBI's own list of special boards. */
const struct platform_override *const platform_override_modules[] = { &desc, NULL };
