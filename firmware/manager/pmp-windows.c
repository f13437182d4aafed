// SPDX-License-Identifier: BSD-2-Clause
/*
 * Windows on standard hardware. PMP is exact to four bytes at best and cannot allow writing alone,
 * so the pool stays closed, and the Manager makes each of Linux's accesses that a window allows.
 */
#include "hart.h"
#include "pmp.h"
#include "pool.h"
#include "trace.h"
#include "window.h"

#include <sbi/sbi_platform.h>
#include <sbi/sbi_trap_ldst.h>

/* The part of a window that each hart was allowed last. */
static struct region allowed[MAX_HARTS];

void pmp_allow_window(const struct region *part)
{
	allowed[hart_id()] = *part;
	if_tracing(emit_entry(EPMP_WINDOW, part));
}

void pmp_revoke_windows(void)
{
	allowed[hart_id()].perms = 0;
	if_tracing(emit_revoke(EPMP_WINDOW));
}

/* Hold the lock. How many bytes from the start of @access this hart may touch. */
static ulong reach(const struct access *access)
{
	const struct region *part = &allowed[hart_id()];
	bool held = part->perms & access->needs &&
		    within(access->pa, access->size, part->pa, part->pa + part->size);

	return held || window_refill(access) ? part->pa + part->size - access->pa : 0;
}

static void move(const struct access *access, void *linuxs)
{
	/* A futex word is read in one piece. */
	if (access->needs == MAY_READ && access->size == sizeof(u32) &&
	    (access->pa | (ulong)linuxs) % sizeof(u32) == 0)
		*(u32 *)linuxs = *(volatile u32 *)access->pa;
	else if (access->needs == MAY_READ)
		copy_bytes(linuxs, (void *)access->pa, access->size);
	else
		copy_bytes((void *)access->pa, linuxs, access->size);
	if_tracing(emit_access(true, access));
}

long pmp_copy(struct enclave *enclave, ulong va, ulong pa, ulong size, bool to_enclave)
{
	struct region *region = enclave ? regions_find(&enclave->regions, va) : NULL;
	struct access access = { .va = va, .size = 1, .needs = to_enclave ? MAY_WRITE : MAY_READ };

	if (!region || region->pa == UNBACKED || !is_ordinary_memory(pa, size))
		return DESC_INVALID;
	access.pa = region_pa(region, va);
	access.size = MIN(size, reach(&access));
	if (access.size)
		move(&access, (void *)pa);
	return access.size;
}

/* Returns nonzero for OpenSBI to pass the trap on to Linux. An access may lie in two pages. */
static int emulate(ulong va, ulong size, u8 *bytes, ulong needs)
{
	struct sbi_trap_info *trap = &sbi_trap_get_context(sbi_scratch_thishart_ptr())->trap;

	for (ulong done = 0; done < size;) {
		struct access access = { va + done, 0, MIN(size - done, PAGE - (va + done) % PAGE),
					 needs };
		bool is_mapped = linux_translates(csr_read(CSR_SATP), &access), is_open;

		if (done && !is_mapped) {
			trap->cause =
				needs == MAY_READ ? CAUSE_LOAD_PAGE_FAULT : CAUSE_STORE_PAGE_FAULT;
			trap->tval = access.va;
		}
		if (!is_mapped || !within(access.pa, 1, memory_map.pool_start, memory_map.pool_end))
			return -1;
		manager_lock();
		is_open = reach(&access) >= access.size;
		if (is_open)
			move(&access, bytes + done);
		else
			if_tracing(emit_access(false, &access));
		manager_unlock();
		if (!is_open)
			return -1;
		done += access.size;
	}
	return 0;
}

static int load(int size, ulong va, union sbi_ldst_data *value)
{
	return emulate(va, size, value->data_bytes, MAY_READ);
}

static int store(int size, ulong va, union sbi_ldst_data value)
{
	return emulate(va, size, value.data_bytes, MAY_WRITE);
}

/* OpenSBI decodes the instruction that PMP stopped, and asks its platform to do the rest. */
void pmp_windows_init(void)
{
	extern struct sbi_platform platform;
	static struct sbi_platform_operations operations;

	copy_bytes(&operations, sbi_platform_ops(&platform), sizeof(operations));
	operations.emulate_load = load;
	operations.emulate_store = store;
	platform.platform_ops_addr = (ulong)&operations;
}
