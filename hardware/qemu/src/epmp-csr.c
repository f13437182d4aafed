// SPDX-License-Identifier: GPL-2.0-or-later
/* The ePMP's CSRs. Their numbers alone make QEMU refuse them to every mode but M. */
#include "qemu/osdep.h"
#include "desc.h"
#include "exec/cputlb.h"
#include "internals.h"

#define LINUX_TLBS (1 << MMUIdx_U | 1 << MMUIdx_S | 1 << MMUIdx_S_SUM)

static void store_entry(CPURISCVState *env, unsigned int index, struct epmp_entry entry)
{
	struct hart *hart = hart_of(env);

	hart->entries_of_kind[hart->entries[index].kind] &= ~(1U << index);
	hart->entries_of_kind[entry.kind] |= 1U << index;
	hart->entries[index] = entry;
	forget_open_range(env);
	trace_hardware(env, epmp,
		       { index, entry.kind, entry.va, entry.pa, entry.size, entry.perms });
	if (entry.kind == EPMP_WINDOW && entry.perms & EPMP_READ)
		evidence_bytes(env, entry.pa, entry.size);
}

static void configure(CPURISCVState *env, uint64_t config)
{
	struct epmp_entry entry = hart_of(env)->staged;

	entry.kind = EPMP_CONFIG_KIND(config);
	entry.perms = EPMP_CONFIG_PERMS(config);
	if (entry.kind != EPMP_REGION && entry.kind != EPMP_WINDOW)
		entry = (struct epmp_entry){ .kind = EPMP_OFF };
	store_entry(env, EPMP_CONFIG_INDEX(config), entry);
}

static void drop_window_translations(CPURISCVState *env)
{
	struct hart *hart = hart_of(env);

	if (hart->window_page_count > WINDOW_PAGES_REMEMBERED)
		tlb_flush_by_mmuidx(env_cpu(env), LINUX_TLBS);
	else
		for (uint64_t i = 0; i < hart->window_page_count; i++)
			tlb_flush_page_by_mmuidx(env_cpu(env), hart->window_pages[i], LINUX_TLBS);
	hart->window_page_count = 0;
}

static void revoke_kind(CPURISCVState *env, uint64_t kind)
{
	if (kind == EPMP_REGION)
		tlb_flush_by_mmuidx(env_cpu(env), 1 << MMUIdx_ENCLAVE);
	else if (kind == EPMP_WINDOW)
		drop_window_translations(env);
	else
		return;

	for (unsigned int i = 0; i < EPMP_ENTRIES; i++)
		if (hart_of(env)->entries[i].kind == kind)
			store_entry(env, i, (struct epmp_entry){ .kind = EPMP_OFF });
}

static RISCVException write_csr(CPURISCVState *env, int csr, target_ulong value)
{
	struct hart *hart = hart_of(env);

	switch (csr) {
	case CSR_EPMP_GUARD_BASE:
		hart->staged_guard_base = value;
		break;
	case CSR_EPMP_GUARD_SIZE:
		hart->guard = (struct range){ hart->staged_guard_base, value };
		tlb_flush(env_cpu(env));
		trace_hardware(env, guard, { hart->guard.base, hart->guard.size });
		break;
	case CSR_EPMP_VA:
		hart->staged.va = value;
		break;
	case CSR_EPMP_PA:
		hart->staged.pa = value;
		break;
	case CSR_EPMP_SIZE:
		hart->staged.size = value;
		break;
	case CSR_EPMP_CONFIG:
		configure(env, value);
		break;
	case CSR_EPMP_REVOKE:
		revoke_kind(env, value);
		break;
	case CSR_EPMP_ENTER:
		hart->enclave_to_enter = value;
		break;
	}
	return RISCV_EXCP_NONE;
}

static RISCVException read_csr(CPURISCVState *env, int csr, target_ulong *value)
{
	struct hart *hart = hart_of(env);

	switch (csr) {
	case CSR_EPMP_FAULT:
		*value = hart->refused ? hart->refusal.pa : EPMP_NO_FAULT;
		break;
	case CSR_EPMP_FAULT_SIZE:
		*value = hart->refusal.size;
		break;
	case CSR_EPMP_FAULT_NEEDS:
		*value = hart->refusal.access;
		break;
	default:
		*value = 0;
	}
	return RISCV_EXCP_NONE;
}

static RISCVException always_present(CPURISCVState *env, int csr)
{
	return RISCV_EXCP_NONE;
}

void epmp_add_csrs(void)
{
	static const char *const names[] = {
		"epmp_guard_base", "epmp_guard_size", "epmp_va",	  "epmp_pa",
		"epmp_size",	   "epmp_config",     "epmp_revoke",	  "epmp_enter",
		"epmp_fault",	   "epmp_fault_size", "epmp_fault_needs",
	};

	QEMU_BUILD_BUG_ON(ARRAY_SIZE(names) != CSR_EPMP_FAULT_NEEDS - CSR_EPMP_GUARD_BASE + 1);
	for (int i = 0; i < ARRAY_SIZE(names); i++) {
		riscv_csr_operations operations = { names[i], always_present, read_csr, write_csr };

		riscv_set_csr_ops(CSR_EPMP_GUARD_BASE + i, &operations);
	}
}
