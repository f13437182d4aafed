/* SPDX-License-Identifier: GPL-2.0-only */
/* Finds an entry of the current process's page table. */
#ifndef PAGE_TABLE_H
#define PAGE_TABLE_H

#include <asm/tlbflush.h>
#include <linux/mm.h>

/* The entry that maps @va, or NULL if no table reaches that far down. Sv39 has three levels. */
static inline pte_t *entry_of(unsigned long va)
{
	pud_t *top = (pud_t *)pgd_offset(current->mm, va);
	pmd_t *middle;

	if (pud_none(*top))
		return NULL;
	middle = pmd_offset(top, va);
	return pmd_none(*middle) ? NULL : pte_offset_kernel(middle, va);
}

/* Where the current process's page table says that @va is, or 0. */
static inline phys_addr_t pa_of(unsigned long va)
{
	pte_t *entry = entry_of(va);

	return entry && pte_present(*entry) ? PFN_PHYS(pte_pfn(*entry)) + offset_in_page(va) : 0;
}

#endif
