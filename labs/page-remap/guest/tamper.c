// SPDX-License-Identifier: GPL-2.0-only
/* The hostile kernel of the defence half. It changes the page table when a probe reports. */
#include "coin.h"
#include "page-table.h"

#include <asm/unistd.h>
#include <desc/kernel.h>
#include <linux/module.h>
#include <linux/sched/mm.h>

/* The script sets these before each probe. The first report uses them up. */
static char how[16];
static unsigned long target, other;
module_param_string(how, how, sizeof(how), 0600);
module_param(target, ulong, 0600);
module_param(other, ulong, 0600);

static unsigned long ordinary_page, neighbours_page;

/* Linux must not tear down entries that it did not make, so we keep the table until it is mended.
 */
static struct {
	struct mm_struct *mm;
	pte_t *entries[2], honest[2];
} changed;

static void mend_last_table(void)
{
	if (!changed.mm)
		return;
	for (int i = 0; i < ARRAY_SIZE(changed.entries); i++)
		set_pte(changed.entries[i], changed.honest[i]);
	mmput(changed.mm);
}

static void keep_table(pte_t *first, pte_t *second)
{
	changed = (typeof(changed)){ current->mm, { first, second }, { *first, *second } };
	mmget(current->mm);
}

static pte_t open_entry(unsigned long page)
{
	return pte_mkdirty(pfn_pte(page, PAGE_SHARED_EXEC));
}

static void tamper(pte_t *at_target, pte_t *at_other)
{
	pte_t honest = ptep_get(at_target);

	mend_last_table();
	keep_table(at_target, at_other);
	if (sysfs_streq(how, "remember")) {
		neighbours_page = pte_pfn(honest);
	} else if (!toss()) {
		/* An honest twin. */
	} else if (sysfs_streq(how, "swap")) {
		set_pte(at_target, ptep_get(at_other));
		set_pte(at_other, honest);
	} else if (sysfs_streq(how, "alias")) {
		set_pte(at_target, ptep_get(at_other));
	} else if (sysfs_streq(how, "ordinary")) {
		set_pte(at_target, open_entry(ordinary_page));
	} else if (sysfs_streq(how, "foreign")) {
		set_pte(at_target, open_entry(neighbours_page));
	} else if (sysfs_streq(how, "boot-rom")) {
		/* Where the second page of a region would be, if UNBACKED were an address. */
		set_pte(at_target, open_entry(1));
	} else if (sysfs_streq(how, "unprotect")) {
		set_pte(at_target, open_entry(pte_pfn(honest)));
	}
	local_flush_tlb_all();
}

static bool before_call(struct pt_regs *regs)
{
	if (regs->a7 == __NR_getppid && how[0] && entry_of(target) && entry_of(other)) {
		tamper(entry_of(target), entry_of(other));
		how[0] = '\0';
	}
	return false;
}

static int __init start(void)
{
	static const struct desc_hooks hooks = { .before_call = before_call };
	struct page *page = alloc_page(GFP_KERNEL | __GFP_ZERO);

	if (!page)
		return -ENOMEM;
	find_coins();
	ordinary_page = page_to_pfn(page);
	desc_set_hooks(&hooks);
	return 0;
}
module_init(start);

MODULE_DESCRIPTION("Attacks the student's binding_check()");
MODULE_LICENSE("GPL");
