/* SPDX-License-Identifier: GPL-2.0-only */
/* Finds an entry of the current process's page table. To read; the kit uses its own copy. */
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

#endif
