// SPDX-License-Identifier: BSD-2-Clause
/* Page tables: reading Linux's, and each hart's own, which caches the regions as ePMP would. */
#include "hart.h"
#include "pmp.h"
#include "pool.h"

#define ENTRIES 512
#define PTE_VALID 1
#define PTE_PERMS(perms) ((perms) << 1)
#define PTE_USER_USED_DIRTY 0xd0

/* They lie in the pool, where the page walker may read them only while an enclave runs. */
static ulong first_table, tables_per_hart, tables_used[MAX_HARTS];

static ulong *table_of(ulong pte)
{
	return (ulong *)((pte >> 10 & SATP64_PPN) * PAGE);
}

static ulong pte_for(ulong pa, ulong bits)
{
	return pa / PAGE << 10 | bits | PTE_VALID;
}

static ulong index_at(ulong va, int level)
{
	return va / PAGE >> 9 * level & (ENTRIES - 1);
}

/* Linux's entry for @va, and its level. Like the hardware's walker, it reads only ordinary memory.
 */
static const ulong *linux_entry(ulong satp, ulong va, int *level)
{
	const ulong *table = table_of(satp << 10);

	for (*level = (satp >> 60) - SATP_MODE_SV39 + 2; *level >= 0; --*level) {
		const ulong *entry = &table[index_at(va, *level)];
		ulong pte = is_ordinary_memory((ulong)table, PAGE) ? *(volatile ulong *)entry : 0;

		if (!(pte & PTE_VALID) || pte & PTE_PERMS(MAY_ALL))
			return pte & PTE_VALID ? entry : NULL;
		table = table_of(pte);
	}
	return NULL;
}

bool linux_translates(ulong satp, struct access *access)
{
	int level;
	const ulong *entry = linux_entry(satp, access->va, &level);
	ulong pte = entry ? *(volatile ulong *)entry : 0;

	access->pa = entry ? (ulong)table_of(pte) + access->va % (PAGE << 9 * level) : 0;
	return pte & PTE_PERMS(access->needs);
}

static ulong own_table(ulong index)
{
	return first_table + (hart_id() * tables_per_hart + index) * PAGE;
}

/* Enough to map all of the pool, if it is used in long runs. Otherwise a hart starts again. */
void tables_init(ulong hart_count)
{
	first_table = memory_map.pool_pages_start;
	tables_per_hart = 16 + (memory_map.pool_end - first_table) / PAGE / ENTRIES;
	memory_map.pool_pages_start += hart_count * tables_per_hart * PAGE;
}

ulong tables_satp(void)
{
	return SATP_MODE_SV39 << 60 | own_table(0) / PAGE;
}

void tables_clear(void)
{
	zero_pages(own_table(0), PAGE);
	tables_used[hart_id()] = 1;
	__asm__ volatile("sfence.vma" ::: "memory");
}

static ulong *own_leaves(ulong va)
{
	ulong *table = (ulong *)own_table(0);

	if (tables_used[hart_id()] + 2 > tables_per_hart)
		tables_clear();
	for (int level = 2; level > 0; level--) {
		ulong *entry = &table[index_at(va, level)];

		if (!*entry) {
			*entry = pte_for(own_table(tables_used[hart_id()]++), 0);
			zero_pages((ulong)table_of(*entry), PAGE);
		}
		table = table_of(*entry);
	}
	return table;
}

void tables_fill(const struct region *region, const struct access *access, ulong linux_satp)
{
	/* A page table cannot allow writing alone. */
	ulong perms = (region->perms & MAY_ALL) | (region->perms & MAY_WRITE ? MAY_READ : 0);
	ulong block = access->va & -(ENTRIES * PAGE), own = index_at(access->va, 0);
	ulong first = (MAX(region->va, block) - block) / PAGE;
	ulong end = MIN((region_end(region) - block) / PAGE, ENTRIES);
	ulong *leaves = own_leaves(access->va);
	int level;
	const ulong *theirs = linux_entry(linux_satp, access->va, &level);

	for (ulong i = first; i < end; i++) {
		ulong pte = pte_for(region_pa(region, block + i * PAGE), PTE_PERMS(perms));

		if (i == own || (theirs && !level && theirs[i - own] >> 10 == pte >> 10))
			leaves[i] = pte | PTE_USER_USED_DIRTY;
	}
	__asm__ volatile("sfence.vma %0" : : "r"(access->va) : "memory");
}
