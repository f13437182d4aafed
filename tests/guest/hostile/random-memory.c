// SPDX-License-Identifier: GPL-2.0-only
/* Random reads, writes and changes to the page table. */
#include "random.h"

unsigned long ordinary_page;

static struct place places[64];
static unsigned int places_noted;
static DEFINE_PER_CPU(struct place, last_shared);

static bool is_mapped(unsigned long va)
{
	bool mapped;

	mmap_read_lock(current->mm);
	mapped = vma_lookup(current->mm, va);
	mmap_read_unlock(current->mm);
	return mapped;
}

static unsigned long address_in_any_mapping(void)
{
	VMA_ITERATOR(iterator, current->mm, 0);
	struct vm_area_struct *vma;
	unsigned long va = 0;
	u32 seen = 0;

	mmap_read_lock(current->mm);
	for_each_vma(iterator, vma)
		if (!below(++seen))
			va = vma->vm_end - 8 -
			     8 * below(min(vma->vm_end - vma->vm_start, 16 * PAGE_SIZE) / 8);
	mmap_read_unlock(current->mm);
	return va;
}

/* An argument of the current call, its result, or anywhere. */
unsigned long own_address(struct pt_regs *regs)
{
	unsigned long va = one_of(regs->orig_a0, regs->a0, regs->a1, regs->a2, 0);

	return is_mapped(va) ? va : address_in_any_mapping();
}

void note_places(struct pt_regs *regs)
{
	unsigned long va = own_address(regs), pa = pa_of(va);
	struct place place = { va, pa, current->tgid };

	if (pa < desc_pool_start || pa >= desc_pool_end)
		return;
	places[places_noted++ % ARRAY_SIZE(places)] = place;
	if (va == regs->a1)
		*raw_cpu_ptr(&last_shared) = place;
}

/* More often than not, a recent one. */
struct place any_place(void)
{
	return places[(places_noted - 1 - below(one_of(4, 16, 64))) % ARRAY_SIZE(places)];
}

bool remap(unsigned long va, unsigned long pa)
{
	if (pa && is_mapped(va))
		set_page(va, pa);
	return false;
}

static unsigned long near(unsigned long address)
{
	return ALIGN_DOWN(address, 8) + one_of(0, 0, 8, -8, 8 * below(64), -8L * below(64));
}

static bool read_physical(struct pt_regs *regs)
{
	unsigned long pa = near(any_place().pa), word;

	if (pa >= desc_pool_start &&
	    !copy_from_kernel_nofault(&word, phys_to_virt(pa), sizeof(word)))
		look_at(word, "physical memory");
	return false;
}

static bool write_physical(struct pt_regs *regs)
{
	unsigned long pa = near(any_place().pa), word = CHOSEN_BY_LINUX;

	if (pa >= desc_pool_start)
		__put_kernel_nofault(phys_to_virt(pa), &word, unsigned long, denied);
denied:
	return false;
}

static bool read_virtual(struct pt_regs *regs)
{
	unsigned long word;

	if (!get_user(word, (unsigned long __user *)near(own_address(regs))))
		look_at(word, "the victim's address space");
	return false;
}

static bool write_virtual(struct pt_regs *regs)
{
	unsigned long va = own_address(regs);

	if (below(2))
		put_user(CHOSEN_BY_LINUX, (unsigned long __user *)near(va));
	else
		put_user(0, (u32 __user *)va);
	return false;
}

static bool map_another_page(struct pt_regs *regs)
{
	return remap(own_address(regs), one_of(any_place().pa, any_place().pa, ordinary_page));
}

/* As it was some time ago, or as it is in another victim. */
static bool map_as_noted(struct pt_regs *regs)
{
	struct place place = any_place();

	return remap(place.va, place.pa);
}

/* Takes on a page that another victim has just shared, on this hart. */
static bool map_as_in_the_last_victim(struct pt_regs *regs)
{
	struct place place = *raw_cpu_ptr(&last_shared);

	return place.victim != current->tgid && remap(place.va, place.pa);
}

static bool make_writable(struct pt_regs *regs)
{
	unsigned long va = own_address(regs), pa = pa_of(va);

	return pa >= desc_pool_start && remap(va, pa);
}

/* The stack's words, the strings above them, or the program's data. */
static bool change_what_starts(struct pt_regs *regs)
{
	struct mm_struct *mm = current->mm;
	unsigned long va =
		one_of(regs->sp + 8 * below(64), mm->arg_start + below(mm->env_end - mm->arg_start),
		       mm->start_data + below(mm->end_data - mm->start_data));

	put_user(1 + below(255), (u8 __user *)va);
	return false;
}

const struct action memory_actions[] = {
	{ IN_CALL | AT_RESUME, 1, read_physical },
	{ IN_CALL | AT_RESUME, 2, write_physical },
	{ IN_CALL, 1, read_virtual },
	{ IN_CALL, 2, write_virtual },
	{ AFTER_CALL, 1, write_virtual, __NR_read },
	{ IN_CALL, 100, map_another_page },
	{ IN_CALL, 50, map_as_noted },
	{ AFTER_CALL, 2, map_as_in_the_last_victim },
	{ IN_CALL, 4, make_writable },
	{ AT_LAUNCH, 1, change_what_starts },
	{},
};
