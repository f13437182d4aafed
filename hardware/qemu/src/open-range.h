/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A short cut for QEMU's loads and stores. Linux copies a buffer a word at a time, and in a page
 * that a window only partly covers, each word misses the TLB. So each hart remembers the bytes
 * that the ePMP allowed last. It forgets them when an entry or a translation changes.
 */
#ifndef DESC_OPEN_RANGE_H
#define DESC_OPEN_RANGE_H

struct desc_open_range {
	vaddr va, size; /* inside one page */
	int mmu_idx;
	MMUAccessType type;
} QEMU_ALIGNED(64);

extern struct desc_open_range desc_open_ranges[];

/* The host's address of an aligned word that is still open, or NULL. */
static inline uint64_t *desc_open_word(CPUState *cpu, const CPUTLBEntry *entry, vaddr va,
				       int mmu_idx, MMUAccessType type)
{
	const struct desc_open_range *open = &desc_open_ranges[cpu->cpu_index];

	/* Any other flag in the TLB, as for a page of code, needs QEMU's own path. */
	if (va % 8 || va - open->va >= open->size || va + 8 - open->va > open->size ||
	    open->mmu_idx != mmu_idx || open->type != type ||
	    qatomic_read(&entry->addr_idx[type]) != ((va & TARGET_PAGE_MASK) | TLB_INVALID_MASK))
		return NULL;
	return (uint64_t *)(va + entry->addend);
}

#endif
