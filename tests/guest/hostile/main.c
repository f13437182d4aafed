// SPDX-License-Identifier: GPL-2.0-only
/* Picks an attack, follows the victim's hints, and keeps the report. */
#include "hostile.h"

#include <linux/module.h>
#include <linux/proc_fs.h>
#include <linux/seq_file.h>

static char *attack = "";
module_param(attack, charp, 0);
module_param(secret_pa, ulong, 0);

unsigned long secret_va, secret_pa, target_va;
bool attacking;

static const struct attack *chosen;
static DEFINE_SPINLOCK(report_lock);
static char reported[8192];
static size_t reported_size;

void report(const char *format, ...)
{
	va_list arguments;

	guard(spinlock_irqsave)(&report_lock);
	va_start(arguments, format);
	reported_size += vscnprintf(reported + reported_size, sizeof(reported) - reported_size,
				    format, arguments);
	va_end(arguments);
}

const char *verdict(struct sbiret answer)
{
	return answer.error ? "refused" : "accepted";
}

static int read_entry(pte_t *entry, unsigned long va, void *pa)
{
	*(unsigned long *)pa = pte_present(*entry) ? PFN_PHYS(pte_pfn(*entry)) : 0;
	return 0;
}

unsigned long pa_of(unsigned long va)
{
	unsigned long pa = 0;

	apply_to_page_range(current->mm, va & PAGE_MASK, PAGE_SIZE, read_entry, &pa);
	return pa + offset_in_page(va);
}

static int write_entry(pte_t *entry, unsigned long va, void *page)
{
	/* Linux will drop these counts when the process ends. */
	if (pte_none(*entry))
		percpu_counter_inc(&current->mm->rss_stat[MM_FILEPAGES]);
	get_page(page);
	atomic_inc(&((struct page *)page)->_mapcount);
	set_pte(entry, pte_mkdirty(mk_pte((struct page *)page, PAGE_WRITE_EXEC)));
	return 0;
}

static void flush_this_hart(void *unused)
{
	asm volatile("sfence.vma" : : : "memory");
}

void set_page(unsigned long va, unsigned long pa)
{
	apply_to_page_range(current->mm, va & PAGE_MASK, PAGE_SIZE, write_entry,
			    pfn_to_page(PHYS_PFN(pa)));
	on_each_cpu(flush_this_hart, NULL, true);
}

void try_read(const char *what, unsigned long pa)
{
	unsigned long word;

	if (copy_from_kernel_nofault(&word, phys_to_virt(pa), sizeof(word)))
		report("%s: denied\n", what);
	else
		report("%s: %lx\n", what, word);
}

static bool before_call(struct pt_regs *regs)
{
	if (regs->a7 != __NR_lseek || regs->orig_a0 != HINT_FD)
		return chosen->hooks.before_call && chosen->hooks.before_call(regs);

	regs->a0 = 0;
	if (regs->a2 == HERE_IS_THE_SECRET) {
		secret_va = regs->a1;
		secret_pa = pa_of(secret_va);
	} else if (regs->a2 == HERE_IS_THE_TARGET) {
		target_va = regs->a1;
	} else if (regs->a2 == WRONG_ANSWER) {
		pr_emerg("finding: a wrong answer at %c*.c:%lu\n", (char)regs->a1, regs->a1 >> 8);
	} else {
		attacking = true;
		if (chosen->now)
			chosen->now(regs);
	}
	return true;
}

static int show(struct seq_file *file, void *unused)
{
	seq_puts(file, reported);
	return 0;
}

static int __init start(void)
{
	static const struct attack *const lists[] = { call_attacks,   deputy_attacks,
						      launch_attacks, memory_attacks,
						      random_attacks, register_attacks,
						      thread_attacks };
	static struct desc_hooks hooks;

	for (int i = 0; i < ARRAY_SIZE(lists); i++)
		for (const struct attack *each = lists[i]; each->name; each++)
			if (!strcmp(each->name, attack))
				chosen = each;
	if (!chosen)
		return -EINVAL;
	if (chosen->at_load)
		chosen->at_load();
	hooks = chosen->hooks;
	hooks.before_call = before_call;
	desc_set_hooks(&hooks);
	proc_create_single("hostile", 0, NULL, show);
	return 0;
}
module_init(start);

MODULE_DESCRIPTION("The hostile kernel of DESC's tests");
MODULE_LICENSE("GPL");
