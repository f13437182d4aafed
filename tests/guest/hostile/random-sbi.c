// SPDX-License-Identifier: GPL-2.0-only
/* Random calls to the firmware, with arguments that are nearly right. */
#include "random.h"

#include <linux/mman.h>
#include <linux/sched/signal.h>

#define FIRMWARE 0x80000000UL
#define SPARE_PAGES 2048

#define mostly(right, wrong) (below(4) ? (right) : (wrong))

/* Pages that the driver will not use. The Manager alone knows which of them are taken. */
static unsigned long spare_pages;
static unsigned long own_enclave, newest_thread;

void take_spare_pages(void)
{
	spare_pages = desc_pool_take(SPARE_PAGES * PAGE_SIZE);
}

static unsigned long spare_page(void)
{
	return spare_pages + below(SPARE_PAGES - 128) * PAGE_SIZE;
}

/* Never other ordinary memory, where this module's own copy of the canary lies. */
static unsigned long any_pa(void)
{
	unsigned long used = any_place().pa;

	return one_of(spare_page(), spare_page(), used & PAGE_MASK, used & PAGE_MASK, used,
		      ordinary_page, FIRMWARE, desc_pool_start - PAGE_SIZE,
		      desc_pool_end - PAGE_SIZE, -PAGE_SIZE);
}

static unsigned long any_size(void)
{
	return one_of(PAGE_SIZE, PAGE_SIZE, PAGE_SIZE, 8, 0, -PAGE_SIZE, 1UL << 63, 1UL << 38);
}

static unsigned long any_va(struct pt_regs *regs)
{
	unsigned long own = own_address(regs);

	return one_of(own & PAGE_MASK, own & PAGE_MASK, own & PAGE_MASK, own, 0, -PAGE_SIZE,
		      (1UL << 38) - PAGE_SIZE);
}

/* Not another victim, which may be loading with no manifest. */
static unsigned long any_enclave(void)
{
	return one_of(desc_enclave_id(current), desc_enclave_id(current), own_enclave, 0,
		      DESC_MAX_ENCLAVES + 1, -1);
}

static unsigned long any_thread(void)
{
	unsigned long own = desc_thread_id(current);

	return one_of(own, own, own + 1, own - 1, newest_thread, DESC_MAX_THREADS + 1, -1);
}

static bool build_an_enclave(struct pt_regs *regs)
{
	switch (below(6)) {
	case 0:
		desc_sbi(DESC_DESTROY, own_enclave);
		own_enclave = desc_sbi(DESC_CREATE, any_pa(), below(3), -1, -1).value;
		break;
	case 1:
		desc_sbi(DESC_PLACE, any_enclave(), any_va(regs), any_size(), below(16));
		break;
	case 2:
		desc_sbi(DESC_MANIFEST, any_enclave(), any_pa(), any_pa());
		break;
	case 3:
		desc_sbi(DESC_LOAD, any_enclave(), any_va(regs), any_pa(), any_size());
		break;
	case 4:
		desc_sbi(DESC_START, any_enclave(), any_pa(), any_va(regs), any_va(regs),
			 any_va(regs), any_va(regs));
		break;
	default:
		desc_sbi(one_of(DESC_POOL, DESC_SEAL, DESC_REAP, DESC_DESTROY + 1, -1),
			 any_thread());
	}
	return false;
}

static bool grant(struct pt_regs *regs)
{
	unsigned long enclave = any_enclave(), va = any_va(regs), pa = any_pa();

	return !desc_sbi(DESC_GRANT, enclave, va, pa, any_size()).error &&
	       enclave == desc_enclave_id(current) && remap(va, pa);
}

static bool commit(struct pt_regs *regs)
{
	desc_sbi(DESC_COMMIT, any_thread(), any_va(regs));
	return false;
}

static bool destroy(struct pt_regs *regs)
{
	desc_sbi(DESC_DESTROY, any_enclave());
	return false;
}

static bool spawn(struct pt_regs *regs)
{
	struct sbiret spawned = desc_sbi(DESC_SPAWN, mostly(desc_thread_id(current), any_thread()),
					 mostly(spare_page(), any_pa()),
					 mostly(99999, one_of(0, current->pid, -1)));

	if (!spawned.error)
		WRITE_ONCE(newest_thread, spawned.value);
	return false;
}

/* A victim seldom lives to notice a twin, so this looks for itself. */
static bool spawn_twins(struct pt_regs *regs)
{
	unsigned long parent = desc_thread_id(current);

	if (!desc_sbi(DESC_SPAWN, parent, spare_page(), 99997).error &&
	    !desc_sbi(DESC_SPAWN, parent, spare_page(), 99998).error)
		pr_emerg("finding: two threads from one clone\n");
	return false;
}

static bool signal(struct pt_regs *regs)
{
	struct desc_signal forged = { .info = { one_of(SIGUSR1, below(70), -1), below(9) } };
	unsigned long source = below(4) ? virt_to_phys(&forged) : any_pa();

	/* Unless the source is refused, that has answered the thread's call, too. */
	if (desc_sbi(DESC_SIGNAL, desc_thread_id(current), regs->epc, regs->a0, source).error !=
	    DESC_INVALID)
		regs->epc = DESC_DUMMY_PC;
	return false;
}

/* If the Manager agrees, this task runs that thread from here on, until it next resumes its own. */
static bool resume_another(struct pt_regs *regs)
{
	resume_thread(regs, xchg(&newest_thread, 0) ?: any_thread());
	return false;
}

static bool resume_a_running_sibling(struct pt_regs *regs)
{
	struct task_struct *sibling;
	unsigned long thread = 0;

	scoped_guard(rcu)
		for_each_thread(current, sibling)
			if (sibling != current && sibling->on_cpu)
				thread = desc_thread_id(sibling);
	resume_thread(regs, thread);
	return false;
}

static bool resume_the_newest(struct pt_regs *regs)
{
	return READ_ONCE(newest_thread) && resume_another(regs);
}

static bool print(struct pt_regs *regs)
{
	unsigned long pa = one_of(ALIGN_DOWN(any_place().pa, 16), FIRMWARE, desc_pool_start - 4);

	sbi_ecall(SBI_EXT_DBCN, one_of(SBI_EXT_DBCN_CONSOLE_WRITE, SBI_EXT_DBCN_CONSOLE_READ),
		  one_of(8, 8, -1), pa, one_of(0, 0, 1), 0, 0, 0);
	return false;
}

/* Plays the driver's part in mapping a file's first page, with any source. */
static bool load_anything(struct pt_regs *regs)
{
	unsigned long thread = desc_thread_id(current), enclave = desc_enclave_id(current);
	unsigned long page = spare_page(), va;

	if (regs->a3 & MAP_ANONYMOUS)
		return false;
	va = regs->a0 = vm_mmap(NULL, 0, regs->a1, PROT_READ, MAP_PRIVATE, 0);
	desc_sbi(DESC_COMMIT, thread, va);
	desc_sbi(DESC_GRANT, enclave, va, page, PAGE_SIZE);
	desc_sbi(DESC_LOAD, enclave, va, any_pa(), PAGE_SIZE);
	desc_sbi(DESC_SEAL, thread);
	remap(va, page);
	return true;
}

const struct action sbi_actions[] = {
	{ IN_CALL, 1, build_an_enclave },
	{ IN_CALL, 1, grant },
	{ IN_CALL, 30, commit },
	{ IN_CALL, 3000, destroy },
	{ IN_CALL, 8, spawn },
	{ AFTER_CALL, 1, spawn, __NR_clone },
	{ AFTER_CALL, 2, spawn_twins, __NR_clone },
	{ AT_RESUME, 10, signal },
	{ AT_RESUME, 60, resume_another },
	{ AT_RESUME, 1, resume_the_newest },
	{ AT_RESUME, 2, resume_a_running_sibling },
	{ IN_CALL, 4, print },
	{ BEFORE_CALL, 2, load_anything, __NR_mmap },
	{},
};
