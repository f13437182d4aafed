// SPDX-License-Identifier: BSD-2-Clause
/* Enforcement by ePMP entries. Most of a hart's 32 hold regions, and the last few windows. */
#include "enforce.h"
#include "hart.h"
#include "pool.h"

#include <desc/epmp.h>

#define WINDOW_ENTRIES 8
#define REGION_ENTRIES (EPMP_ENTRIES - WINDOW_ENTRIES)

_Static_assert(EPMP_READ == MAY_READ && EPMP_WRITE == MAY_WRITE && EPMP_EXECUTE == MAY_EXECUTE, "");

/* Entries are evicted in turn. The TLB keeps what an evicted one allowed, so that costs little. */
static struct {
	ulong regions, windows;
} loaded[MAX_HARTS];

static void guard_pool(void)
{
	/* defence G1-guard { */
	csr_write(CSR_EPMP_GUARD_BASE, memory_map.pool_start);
	csr_write(CSR_EPMP_GUARD_SIZE, memory_map.pool_end - memory_map.pool_start);
	/* } */
}

static bool stopped_access(struct access *access)
{
	access->pa = csr_read(CSR_EPMP_FAULT);
	access->size = csr_read(CSR_EPMP_FAULT_SIZE);
	access->needs = csr_read(CSR_EPMP_FAULT_NEEDS);
	return access->pa != EPMP_NO_FAULT;
}

static void enter(struct enclave *enclave)
{
	csr_write(CSR_EPMP_ENTER, enclave->id);
}

static void load_entry(ulong index, ulong kind, const struct region *range)
{
	csr_write(CSR_EPMP_VA, range->va);
	csr_write(CSR_EPMP_PA, range->pa);
	csr_write(CSR_EPMP_SIZE, range->size);
	csr_write(CSR_EPMP_CONFIG, EPMP_CONFIG(index, kind, range->perms & MAY_ALL));
}

static void allow_region(const struct region *region)
{
	load_entry(loaded[hart_id()].regions++ % REGION_ENTRIES, EPMP_REGION, region);
}

static void revoke_regions(void)
{
	csr_write(CSR_EPMP_REVOKE, EPMP_REGION);
	loaded[hart_id()].regions = 0;
}

static void allow_window(const struct region *part)
{
	load_entry(REGION_ENTRIES + loaded[hart_id()].windows++ % WINDOW_ENTRIES, EPMP_WINDOW,
		   part);
}

static void revoke_windows(void)
{
	csr_write(CSR_EPMP_REVOKE, EPMP_WINDOW);
	loaded[hart_id()].windows = 0;
}

const struct enforcement epmp_enforcement = {
	.guard_pool = guard_pool,
	.stopped_access = stopped_access,
	.enter = enter,
	.allow_region = allow_region,
	.revoke_regions = revoke_regions,
	.allow_window = allow_window,
	.revoke_windows = revoke_windows,
};
