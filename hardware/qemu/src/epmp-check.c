// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The ePMP match rules. QEMU asks on each TLB miss, and keeps the answer for the whole page
 * unless we narrow it, so a page that is only partly open is asked about on every access.
 * An access that crosses a page boundary comes as two, and happens only if both may.
 */
#include "qemu/osdep.h"
#include "desc.h"
#include "internals.h"

QEMU_BUILD_BUG_ON(PAGE_READ != EPMP_READ || PAGE_WRITE != EPMP_WRITE || PAGE_EXEC != EPMP_EXECUTE);

static bool entry_holds_pa(const struct epmp_entry *entry, hwaddr pa, uint64_t size)
{
	return range_holds((struct range){ entry->pa, entry->size }, pa, size);
}

/* What the entries of @kind that hold all of these bytes allow between them. */
static unsigned int permitted(const struct hart *hart, unsigned int kind, vaddr va, hwaddr pa,
			      uint64_t size)
{
	unsigned int perms = 0;

	for (uint32_t left = hart->entries_of_kind[kind]; left; left &= left - 1) {
		const struct epmp_entry *entry = &hart->entries[ctz32(left)];

		if (!entry_holds_pa(entry, pa, size))
			continue;
		if (kind == EPMP_WINDOW)
			perms |= entry->perms & ~EPMP_EXECUTE;
		else if (va - entry->va == pa - entry->pa)
			perms |= entry->perms;
	}
	return perms;
}

static int why_refused(const struct hart *hart, unsigned int kind, vaddr va, hwaddr pa, int size)
{
	for (int i = 0; i < EPMP_ENTRIES; i++) {
		const struct epmp_entry *entry = &hart->entries[i];

		if (entry->kind != kind)
			continue;
		if (kind == EPMP_WINDOW && entry_holds_pa(entry, pa, size))
			return TRACE_REASON_WRONG_DIRECTION;
		if (kind == EPMP_REGION &&
		    range_holds((struct range){ entry->va, entry->size }, va, size))
			return va - entry->va == pa - entry->pa ? TRACE_REASON_PERMISSION :
								  TRACE_REASON_REMAPPED;
	}
	return kind == EPMP_WINDOW ? TRACE_REASON_POOL_CLOSED : TRACE_REASON_NO_REGION;
}

static void remember_window_page(struct hart *hart, vaddr va)
{
	if (hart->window_page_count < WINDOW_PAGES_REMEMBERED)
		hart->window_pages[hart->window_page_count] = va;
	hart->window_page_count++;
}

static bool entries_allow(CPURISCVState *env, unsigned int kind, const struct desc_access *access,
			  int *prot, hwaddr *tlb_size)
{
	struct hart *hart = hart_of(env);
	unsigned int wanted = 1 << access->type;
	int size = MAX(access->size, 1);
	unsigned int perms = permitted(hart, kind, access->va & TARGET_PAGE_MASK,
				       access->pa & TARGET_PAGE_MASK, TARGET_PAGE_SIZE);

	if (!(perms & wanted)) {
		perms = permitted(hart, kind, access->va, access->pa, size);
		*tlb_size = 1;
	} else if (kind == EPMP_WINDOW) {
		remember_window_page(hart, access->va);
	}
	*prot &= perms;
	if (perms & wanted)
		return true;

	if (!access->probe)
		evidence_refusal(env, &(struct trace_deny){
					      .mode = mmuidx_priv(access->mmu_idx),
					      .address = access->va,
					      .pa = access->pa,
					      .size = size,
					      .access = wanted,
					      .reason = why_refused(hart, kind, access->va,
								    access->pa, size),
				      });
	return false;
}

/* The record is of the board's pool, wherever the firmware may have put the guard. */
static bool record_touch(CPURISCVState *env, const struct desc_access *access)
{
	if (!desc.tracing || !range_overlaps(desc.pool, access->pa, MAX(access->size, 1)))
		return false;
	if (!access->probe)
		evidence_touch(env, &(struct trace_touch){
					    .mode = mmuidx_priv(access->mmu_idx),
					    .access = 1 << access->type,
					    .va = access->va,
					    .pa = access->pa,
					    .size = MAX(access->size, 1),
				    });
	return true;
}

static bool linux_allowed(CPURISCVState *env, const struct desc_access *access, int *prot,
			  hwaddr *tlb_size)
{
	struct hart *hart = hart_of(env);
	hwaddr page = access->pa & TARGET_PAGE_MASK;
	bool narrowed_by_pmp = *tlb_size < TARGET_PAGE_SIZE;

	if (range_overlaps(hart->guard, access->pa, MAX(access->size, 1))) {
		if (!entries_allow(env, EPMP_WINDOW, access, prot, tlb_size))
			return false;
	} else if (range_overlaps(hart->guard, page, TARGET_PAGE_SIZE)) {
		*tlb_size = 1;
	}
	if (record_touch(env, access))
		*tlb_size = 1;
	if (*tlb_size < TARGET_PAGE_SIZE)
		hart->partly_open_page = narrowed_by_pmp ? 0 : page;
	return true;
}

bool desc_epmp_allows(CPURISCVState *env, const struct desc_access *access, int *prot,
		      hwaddr *tlb_size)
{
	if (!desc.has_epmp || mmuidx_priv(access->mmu_idx) == PRV_M)
		return true;
	if (access->mmu_idx == MMUIdx_ENCLAVE)
		return entries_allow(env, EPMP_REGION, access, prot, tlb_size);
	return linux_allowed(env, access, prot, tlb_size);
}

static void remember_open_range(CPURISCVState *env, const struct desc_access *access)
{
	const struct hart *hart = hart_of(env);
	hwaddr page_end = (access->pa | ~TARGET_PAGE_MASK) + 1;

	for (uint32_t left = hart->entries_of_kind[EPMP_WINDOW]; left; left &= left - 1) {
		const struct epmp_entry *entry = &hart->entries[ctz32(left)];

		if (entry->perms & 1 << access->type && entry_holds_pa(entry, access->pa, 1))
			desc_open_ranges[env_cpu(env)->cpu_index] = (struct desc_open_range){
				access->va,
				MIN(page_end - access->pa, entry->size - (access->pa - entry->pa)),
				access->mmu_idx, access->type
			};
	}
}

/* One more access inside a window. An atomic will trust all of @prot, so all of it must hold. */
bool epmp_allows_again(CPURISCVState *env, const struct desc_access *access, int prot)
{
	if (access->mmu_idx == MMUIdx_ENCLAVE ||
	    prot & ~permitted(hart_of(env), EPMP_WINDOW, access->va, access->pa,
			      MAX(access->size, 1)))
		return false;
	/* While they are recorded, each must come here. */
	if (!record_touch(env, access) && access->type != MMU_INST_FETCH)
		remember_open_range(env, access);
	return true;
}

bool desc_epmp_allows_walk(CPURISCVState *env, vaddr va, hwaddr pte, int mmu_idx, bool probe)
{
	if (!desc.has_epmp || !range_overlaps(hart_of(env)->guard, pte, sizeof(uint64_t)))
		return true;

	if (!probe)
		evidence_refusal(env, &(struct trace_deny){
					      .mode = mmuidx_priv(mmu_idx),
					      .address = va,
					      .pa = pte,
					      .size = sizeof(uint64_t),
					      .access = EPMP_READ,
					      .reason = TRACE_REASON_PAGE_WALK,
				      });
	return false;
}
