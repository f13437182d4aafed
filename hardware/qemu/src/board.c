// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The machine "desc": QEMU's virt board with ePMP and our devices, and without DMA. With
 * without-epmp=1 its harts are standard ones, and record nothing.
 *
 *   0x10200000      the trace port, the meter, the link, the coins and the link's buffers
 *   0x10400000      a lab's own device
 *   0x80000000      ordinary memory (-m), with the firmware at its start
 *   right above     the pool (pool-size=)
 *   0x1000000000    a read-only file system image (disk=)
 */
#include "qemu/osdep.h"
#include "desc.h"
#include "exec/address-spaces.h"
#include "hw/boards.h"
#include "hw/nvram/fw_cfg.h"
#include "hw/riscv/virt.h"
#include "qapi/error.h"
#include "qemu/error-report.h"
#include "qemu/sockets.h"
#include "qemu/units.h"
#include "system/device_tree.h"
#include "system/reset.h"

#include <libfdt.h>
#include <sys/prctl.h>

#define TRACE_PORT_BASE 0x10200000
#define METER_BASE 0x10201000
#define LINK_BASE 0x10202000
#define LINK_BUFFERS_BASE 0x10280000
#define DISK_BASE 0x1000000000
#define LINK_IRQ 12

/* Linux's CMA takes whole blocks of this size. */
#define POOL_ALIGNMENT (4 * MiB)

struct desc_board desc;

/* A limit, a descriptor or a process of 0 means none. */
static struct {
	uint64_t pool_size, time_limit;
	uint32_t trace_fd, link_fd, disk_fd, shared_fd, parent, without_epmp;
} options;

static void (*virt_init)(MachineState *machine);

/* Maps @region, and returns the path of the node that describes it. */
static char *add_device(void *fdt, const char *name, const char *compatible, hwaddr base,
			MemoryRegion *region)
{
	char *node = g_strdup_printf("/soc/%s@%" HWADDR_PRIx, name, base);

	memory_region_add_subregion(get_system_memory(), base, region);
	qemu_fdt_add_subnode(fdt, node);
	qemu_fdt_setprop_string(fdt, node, "compatible", compatible);
	qemu_fdt_setprop_sized_cells(fdt, node, "reg", 2, base, 2, memory_region_size(region));
	return node;
}

static void add_pool(MachineState *machine, hwaddr ram_base)
{
	static MemoryRegion memory;
	g_autofree char *node = NULL;

	desc.pool = (struct range){ ram_base + machine->ram_size, options.pool_size };
	if (!desc.pool.size)
		return;
	if (!QEMU_IS_ALIGNED(desc.pool.base | desc.pool.size, POOL_ALIGNMENT)) {
		error_report("-m and pool-size must be multiples of %d MiB",
			     (int)(POOL_ALIGNMENT / MiB));
		exit(EXIT_FAILURE);
	}
	memory_region_init_ram(&memory, NULL, "desc.pool", desc.pool.size, &error_fatal);
	memory_region_add_subregion(get_system_memory(), desc.pool.base, &memory);

	node = g_strdup_printf("/memory@%" HWADDR_PRIx, desc.pool.base);
	qemu_fdt_add_subnode(machine->fdt, node);
	qemu_fdt_setprop_string(machine->fdt, node, "device_type", "memory");
	qemu_fdt_setprop_sized_cells(machine->fdt, node, "reg", 2, desc.pool.base, 2,
				     desc.pool.size);

	qemu_fdt_add_subnode(machine->fdt, "/reserved-memory");
	qemu_fdt_setprop_cell(machine->fdt, "/reserved-memory", "#address-cells", 2);
	qemu_fdt_setprop_cell(machine->fdt, "/reserved-memory", "#size-cells", 2);
	qemu_fdt_setprop(machine->fdt, "/reserved-memory", "ranges", NULL, 0);
	qemu_fdt_add_subnode(machine->fdt, "/reserved-memory/pool");
	qemu_fdt_setprop_string(machine->fdt, "/reserved-memory/pool", "compatible", "desc,pool");
	qemu_fdt_setprop_sized_cells(machine->fdt, "/reserved-memory/pool", "reg", 2,
				     desc.pool.base, 2, desc.pool.size);
	if (desc.has_epmp)
		qemu_fdt_setprop(machine->fdt, "/reserved-memory/pool", "desc,epmp", NULL, 0);
}

static void add_link(void *fdt, DeviceState *plic)
{
	MemoryRegion *buffers;
	MemoryRegion *registers =
		link_create(options.link_fd ?: -1, qdev_get_gpio_in(plic, LINK_IRQ), &buffers);
	g_autofree char *node = add_device(fdt, "link", "desc,link", LINK_BASE, registers);

	memory_region_add_subregion(get_system_memory(), LINK_BUFFERS_BASE, buffers);
	qemu_fdt_setprop_sized_cells(fdt, node, "reg", 2, LINK_BASE, 2,
				     memory_region_size(registers), 2, LINK_BUFFERS_BASE, 2,
				     memory_region_size(buffers));
	qemu_fdt_setprop_cell(fdt, node, "interrupts", LINK_IRQ);
}

static void add_disk(void *fdt)
{
	static MemoryRegion memory;

	if (!options.disk_fd)
		return;
	memory_region_init_ram_from_fd(
		&memory, NULL, "desc.disk", lseek(options.disk_fd, 0, SEEK_END),
		RAM_READONLY | RAM_READONLY_FD, options.disk_fd, 0, &error_fatal);
	g_free(add_device(fdt, "disk", "desc,disk", DISK_BASE, &memory));
}

void desc_finish_device_tree(void *fdt)
{
	/* Nothing is plugged into these, and the boot is shorter if Linux does not look. */
	static const char *const unlisted[] = { "qemu,fw-cfg-mmio", "cfi-flash", "virtio,mmio",
						"pci-host-ecam-generic" };
	int link = fdt_node_offset_by_compatible(fdt, -1, "desc,link"), node;

	if (link < 0)
		return;
	node = fdt_node_offset_by_compatible(fdt, -1, "riscv,plic0");
	fdt_setprop_cell(fdt, link, "interrupt-parent", fdt_get_phandle(fdt, node));
	for (int i = 0; i < ARRAY_SIZE(unlisted); i++)
		while ((node = fdt_node_offset_by_compatible(fdt, -1, unlisted[i])) >= 0)
			fdt_del_node(fdt, node);
}

static void reset_harts(void *opaque)
{
	CPUState *cpu;

	memset(desc.harts, 0, sizeof(desc.harts));
	CPU_FOREACH(cpu) {
		cpu_env(cpu)->desc_enclave = 0;
	}
	trace_hardware(cpu_env(first_cpu), machine,
		       { TRACE_VERSION, current_machine->smp.cpus, EPMP_ENTRIES, desc.pool.base,
			 desc.pool.size });
}

/* No emulator outlives the command that started it, however that command dies. */
static void follow_parent(void)
{
	if (!options.parent)
		return;
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	if (getppid() != options.parent)
		exit(EXIT_FAILURE);
}

static void desc_init(MachineState *machine)
{
	RISCVVirtState *virt = RISCV_VIRT_MACHINE(machine);

	follow_parent();
	/* The console is here. If it could be full, the guest would poll at the host's pace. */
	qemu_socket_set_block(STDOUT_FILENO);
	desc.has_epmp = !options.without_epmp;
	if (desc.has_epmp)
		epmp_add_csrs();
	virt_init(machine);
	/* ePMP checks harts, not devices. With nothing plugged in, only fw_cfg can do DMA. */
	memory_region_set_enabled(&virt->fw_cfg->dma_iomem, false);

	add_pool(machine, virt->memmap[VIRT_DRAM].base);
	g_free(add_device(machine->fdt, "trace-port", "desc,trace-port", TRACE_PORT_BASE,
			  trace_port_create(options.trace_fd ?: -1)));
	g_free(add_device(machine->fdt, "meter", "desc,meter", METER_BASE, meter_create()));
	memory_region_add_subregion(get_system_memory(), COINS_BASE, coins_create());
	add_link(machine->fdt, virt->irqchip[0]);
	add_disk(machine->fdt);
	if (desc.has_epmp)
		lab_init(options.shared_fd);
	if (options.time_limit)
		time_limit_set(options.time_limit);
	qemu_register_reset(reset_harts, NULL);
}

static void desc_class_init(ObjectClass *class, void *data)
{
	MachineClass *machine = MACHINE_CLASS(class);
	const ObjectPropertyFlags flags = OBJ_PROP_FLAG_READWRITE;

	virt_init = machine->init;
	machine->init = desc_init;
	machine->desc = "RISC-V virt board with DESC's ePMP";
	machine->max_cpus = DESC_MAX_HARTS;
	object_class_property_add_uint64_ptr(class, "pool-size", &options.pool_size, flags);
	object_class_property_add_uint64_ptr(class, "time-limit", &options.time_limit, flags);
	object_class_property_add_uint32_ptr(class, "trace-fd", &options.trace_fd, flags);
	object_class_property_add_uint32_ptr(class, "link-fd", &options.link_fd, flags);
	object_class_property_add_uint32_ptr(class, "disk-fd", &options.disk_fd, flags);
	object_class_property_add_uint32_ptr(class, "shared-fd", &options.shared_fd, flags);
	object_class_property_add_uint32_ptr(class, "without-epmp", &options.without_epmp, flags);
	object_class_property_add_uint32_ptr(class, "parent", &options.parent, flags);
}

static const TypeInfo types[] = { {
	.name = MACHINE_TYPE_NAME("desc"),
	.parent = TYPE_RISCV_VIRT_MACHINE,
	.class_init = desc_class_init,
} };

DEFINE_TYPES(types)
