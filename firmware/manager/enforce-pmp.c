// SPDX-License-Identifier: BSD-2-Clause
/* Enforcement on standard hardware: the guard, and running an enclave on the Manager's page table.
 */
#include "hart.h"
#include "pmp.h"
#include "pool.h"
#include "port.h"
#include "trace.h"

#include <sbi/sbi_scratch.h>

/* The lowest entry that matches decides. OpenSBI's own come first, but for the one that allows all.
 */
enum { POOL_START_ENTRY = 13, POOL_ENTRY, EVERYTHING_ENTRY };
#define PMP_ALL (PMP_R | PMP_W | PMP_X)
#define POOL_BITS(bits) ((ulong)(bits) << 8 * (POOL_ENTRY - 8))

static struct state {
	bool inside; /* the pool is open, and satp is ours */
	ulong linux_satp;
	struct access stopped; /* until the trap's end; with no `needs`, there is none */
} states[MAX_HARTS];

static void guard_pool(void)
{
	int last = POOL_START_ENTRY - 1;

	while (last && !is_pmp_entry_mapped(last))
		last--;
	pmp_disable(last);
	pmp_set(EVERYTHING_ENTRY, PMP_ALL, 0, __riscv_xlen);
	/* A reset leaves it open on a hart that was inside an enclave. */
	pmp_disable(POOL_ENTRY);
	csr_write(CSR_PMPADDR13, memory_map.pool_start >> PMP_SHIFT);
	csr_write(CSR_PMPADDR14, memory_map.pool_end >> PMP_SHIFT);
	/* defence G1-guard { */
	csr_set(CSR_PMPCFG2, POOL_BITS(PMP_A_TOR));
	/* } */
	tables_clear();
	if_tracing(emit(guard, memory_map.pool_start, pool_size()));
	if_tracing(emit(mode, PRV_M, PRV_S, TRACE_CAUSE_MRET));
}

/* A page fault in our table is what ePMP would have stopped, unless Linux's table would fault too.
 */
static ulong true_cause(ulong cause, ulong va)
{
	struct state *state = &states[hart_id()];
	ulong needs = cause == CAUSE_FETCH_PAGE_FAULT ? MAY_EXECUTE :
		      cause == CAUSE_LOAD_PAGE_FAULT  ? MAY_READ :
		      cause == CAUSE_STORE_PAGE_FAULT ? MAY_WRITE :
							0;
	struct access access = { .va = va, .size = 1, .needs = needs };

	if (!needs || va >= USER_END || !linux_translates(state->linux_satp, &access))
		return cause;
	state->stopped = access;
	return needs == MAY_EXECUTE ? CAUSE_FETCH_ACCESS :
	       needs == MAY_READ    ? CAUSE_LOAD_ACCESS :
				      CAUSE_STORE_ACCESS;
}

static bool stopped_access(struct access *access)
{
	*access = states[hart_id()].stopped;
	return access->needs;
}

static void settle(struct state *state, struct enclave *enclave, bool retried)
{
	if (state->stopped.needs)
		if_tracing(emit_refusal(retried, enclave, &state->stopped));
	state->stopped.needs = 0;
}

/* Both flush the TLB: Linux could have preloaded it, and it remembers what PMP allowed. */
static void enter(struct enclave *enclave)
{
	struct state *state = &states[hart_id()];

	settle(state, enclave, true);
	if (state->inside)
		return;
	state->inside = true;
	state->linux_satp = csr_swap(CSR_SATP, tables_satp());
	csr_set(CSR_PMPCFG2, POOL_BITS(PMP_ALL));
	__asm__ volatile("sfence.vma" ::: "memory");
}

static void leave(struct enclave *enclave)
{
	struct state *state = &states[hart_id()];

	settle(state, enclave, false);
	state->inside = false;
	csr_clear(CSR_PMPCFG2, POOL_BITS(PMP_ALL));
	csr_write(CSR_SATP, state->linux_satp);
	__asm__ volatile("sfence.vma" ::: "memory");
}

static void allow_region(const struct region *region)
{
	tables_fill(region, &states[hart_id()].stopped, states[hart_id()].linux_satp);
	if_tracing(emit_entry(EPMP_REGION, region));
}

static void revoke_regions(void)
{
	tables_clear();
	if_tracing(emit_revoke(EPMP_REGION));
}

static long call(ulong function, const ulong a[6])
{
	if (function == DESC_COPY)
		return pmp_copy(enclave_by_id(a[0]), a[1], a[2], a[3], a[4]);
	if (function != DESC_RESTORED)
		return DESC_UNKNOWN;
	port_listen();
	return __wrap_sbi_hart_pmp_configure(sbi_scratch_thishart_ptr());
}

const struct enforcement pmp_enforcement = {
	.guard_pool = guard_pool,
	.stopped_access = stopped_access,
	.enter = enter,
	.allow_region = allow_region,
	.revoke_regions = revoke_regions,
	.allow_window = pmp_allow_window,
	.revoke_windows = pmp_revoke_windows,
	.true_cause = true_cause,
	.leave = leave,
	.call = call,
};
