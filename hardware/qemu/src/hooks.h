/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the patch calls from QEMU's RISC-V hart and board. Each does nothing on another board. */
#ifndef DESC_HOOKS_H
#define DESC_HOOKS_H

/* An access whose page walk and standard PMP check have passed. */
struct desc_access {
	vaddr va;
	hwaddr pa;
	int size;
	MMUAccessType type;
	int mmu_idx;
	bool probe;
};

/* True if the access is allowed, by a translation that the TLB holds already. */
bool desc_tlb_serves(CPURISCVState *env, struct desc_access access);

/* Decides an access, and narrows what the TLB may remember of it. */
bool desc_epmp_allows(CPURISCVState *env, const struct desc_access *access, int *prot,
		      hwaddr *tlb_size);

/* Decides the page walker's read of the entry at @pte, on behalf of an access to @va. */
bool desc_epmp_allows_walk(CPURISCVState *env, vaddr va, hwaddr pte, int mmu_idx, bool probe);

/* The hart has just changed mode. */
void desc_trap_taken(CPURISCVState *env, int from, vaddr pc, bool interrupt, int code);
void desc_trap_returned(CPURISCVState *env, int from, vaddr target);

/* The virt board has added its last node. */
void desc_finish_device_tree(void *fdt);

#endif
