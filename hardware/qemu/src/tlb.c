// SPDX-License-Identifier: GPL-2.0-or-later
/* Makes QEMU's TLB fit DESC: large enough for real programs, and the same in each repeated run. */
#include "qemu/osdep.h"
#include "desc.h"
#include "exec/cputlb.h"
#include "qemu/timer.h"
#include "system/cpu-timers.h"

struct desc_open_range desc_open_ranges[DESC_MAX_HARTS];

/* Enough for 1 GiB of pages in use at once. */
#define MOST_SLOTS (1 << 18)

/*
 * QEMU sizes its TLB by the use that it saw lately. What the TLB holds decides which accesses
 * miss in the ePMP, so in a deterministic run "lately" must not be by the host's clock.
 */
int64_t desc_tlb_clock(void)
{
	return icount_enabled() ? meter_total() : get_clock_realtime();
}

static size_t slots_of(CPUState *cpu, int mmu_idx)
{
	return (cpu->neg.tlb.f[mmu_idx].mask >> CPU_TLB_ENTRY_BITS) + 1;
}

/* QEMU grows a TLB only as it flushes it, which a program that just computes never causes. */
static void grow_if_thrashing(CPUState *cpu, int mmu_idx)
{
	uint64_t *fills = &hart_of(cpu_env(cpu))->fills_while_full[mmu_idx];
	size_t slots = slots_of(cpu, mmu_idx);

	if (cpu->neg.tlb.d[mmu_idx].n_used_entries < slots * 3 / 4) {
		*fills = 0;
	} else if (++*fills > slots && slots < MOST_SLOTS) {
		*fills = 0;
		tlb_flush_by_mmuidx(cpu, 1 << mmu_idx);
	}
}

/* A page that is partly open stays in the TLB, marked so that each access comes back to us. */
static bool find_partly_open(CPUState *cpu, struct desc_access *access, int *prot)
{
	struct hart *hart = hart_of(cpu_env(cpu));
	vaddr page = access->va & TARGET_PAGE_MASK;
	size_t slot = (page >> TARGET_PAGE_BITS) % slots_of(cpu, access->mmu_idx);
	uint64_t held = cpu->neg.tlb.f[access->mmu_idx].table[slot].addr_idx[access->type];
	const CPUTLBEntryFull *full = &cpu->neg.tlb.d[access->mmu_idx].fulltlb[slot];

	access->pa = full->phys_addr + (access->va - page);
	*prot = full->prot;
	return held != -1 &&
	       (held & (TARGET_PAGE_MASK | TLB_INVALID_MASK)) == (page | TLB_INVALID_MASK) &&
	       hart->partly_open_page == (access->pa & TARGET_PAGE_MASK);
}

bool desc_tlb_serves(CPURISCVState *env, struct desc_access access)
{
	int prot;

	if (!desc.has_epmp)
		return false;
	forget_open_range(env);
	/* Asking the ePMP again is far quicker than walking the page table again first. */
	if (find_partly_open(env_cpu(env), &access, &prot))
		return epmp_allows_again(env, &access, prot);
	grow_if_thrashing(env_cpu(env), access.mmu_idx);
	return false;
}
