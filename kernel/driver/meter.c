// SPDX-License-Identifier: GPL-2.0-only
/* The board's instruction meter, which /proc/desc-meter reads for --stats. */
#include "driver.h"

#include <desc/devices.h>
#include <linux/io.h>
#include <linux/of_address.h>
#include <linux/proc_fs.h>
#include <linux/seq_file.h>

static void __iomem *meter;
static struct resource place;

/* The meter keeps this flag for each hart, so the task must stay on one while it is set. */
void desc_meter_loading(bool loading)
{
	if (!meter)
		return;
	if (loading)
		migrate_disable();
	if (desc_on_gem5)
		desc_ring(place.start + METER_MEASURING, loading, NULL, 0, NULL);
	else
		writeq(loading, meter + METER_MEASURING);
	if (!loading)
		migrate_enable();
}

static int show_counters(struct seq_file *file, void *unused)
{
	char line[128];

	if (desc_on_gem5)
		return seq_write(file, line, desc_ring(GEM5_MARK, 0, NULL, 0, line));
	seq_printf(file, "%llu %llu %llu %llu\n", readq(meter + METER_USER),
		   readq(meter + METER_SUPERVISOR), readq(meter + METER_MACHINE),
		   readq(meter + METER_MEASURING));
	return 0;
}

static int __init find_meter(void)
{
	struct device_node *node __free(device_node) =
		of_find_compatible_node(NULL, NULL, "desc,meter");

	meter = node && !of_address_to_resource(node, 0, &place) ? of_iomap(node, 0) : NULL;
	if (meter)
		proc_create_single("desc-meter", 0, NULL, show_counters);
	return 0;
}
device_initcall(find_meter);
