// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Coin tosses that the host has decided. A lab's hostile kernel tosses one to learn whether to
 * attack. Until then the plan is nowhere in the guest, where a student's firmware could read it.
 */
#include "qemu/osdep.h"
#include "desc.h"

/* Those that are left, as '0' and '1'. */
static const char *coins;

static bool from_supervisor(void *opaque, hwaddr offset, unsigned int size, bool write,
			    MemTxAttrs attrs)
{
	return !write && current_cpu && cpu_env(current_cpu)->priv == PRV_S;
}

static uint64_t toss(void *opaque, hwaddr offset, unsigned int size)
{
	return !*coins || *coins++ == '1';
}

MemoryRegion *coins_create(void)
{
	static const MemoryRegionOps ops = { toss, NULL, DESC_REGISTER_ACCESS,
					     .valid.accepts = from_supervisor };
	static MemoryRegion registers;

	coins = getenv("DESC_COINS") ?: "";
	memory_region_init_io(&registers, NULL, &ops, NULL, "desc.coins", TARGET_PAGE_SIZE);
	return &registers;
}
