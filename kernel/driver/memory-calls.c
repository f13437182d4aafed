// SPDX-License-Identifier: GPL-2.0-only
/*
 * The calls that change an enclave's address space. Each changes Linux's mappings, commits the
 * result to the Manager, and only then gives back the pages that the Manager has released.
 */
#include "driver.h"

#include <linux/file.h>
#include <linux/fs.h>
#include <linux/mman.h>

/* Left for stacks to grow, so that a program lives to see malloc() return NULL. */
#define KEPT_BACK SZ_1M

/* Not an errno: ENOMEM, for which the pool is to blame. */
#define POOL_FULL (-MAX_ERRNO)

/* Like Linux itself, refuse only what plainly cannot be had. */
static bool pool_lacks(size_t size)
{
	return size > desc_pool_free_size() - min_t(size_t, desc_pool_free_size(), KEPT_BACK);
}

static bool commit(struct desc_thread *thread, long result)
{
	return !IS_ERR_VALUE(result) && !desc_sbi(DESC_COMMIT, thread->id, result).error;
}

static long map_anonymous(struct desc_thread *thread, unsigned long va, size_t size,
			  unsigned long prot, unsigned long flags)
{
	if (prot & PROT_WRITE && !(flags & MAP_NORESERVE) && pool_lacks(size))
		return POOL_FULL;
	va = desc_map_area(thread->enclave, DESC_ANONYMOUS, va, size, prot, flags);
	if (commit(thread, va))
		desc_extent_forget(thread->enclave, va, va + size);
	return va;
}

static long map_file(struct desc_thread *thread, struct file *file, unsigned long va, size_t size,
		     unsigned long prot, unsigned long flags, loff_t offset)
{
	struct desc_enclave *enclave = thread->enclave;
	bool shared = (flags & MAP_TYPE) != MAP_PRIVATE;

	/* The enclave gets a copy, so what it wrote would never reach the file. */
	if (!S_ISREG(file_inode(file)->i_mode) || (shared && prot & PROT_WRITE))
		return -ENODEV;
	if (pool_lacks(clamp_t(loff_t, i_size_read(file_inode(file)) - offset, 0, size)))
		return POOL_FULL;
	va = vm_mmap(file, va, size, prot | PROT_READ,
		     MAP_PRIVATE | MAP_NORESERVE | (flags & (MAP_FIXED | MAP_FIXED_NOREPLACE)),
		     offset);
	if (!commit(thread, va))
		return va;

	desc_extent_forget(enclave, va, va + size);
	switch (desc_adopt_file(enclave, file, va, size, offset, prot, !shared)) {
	case 0:
		desc_meter_loading(true);
		desc_sbi(DESC_SEAL, thread->id);
		desc_meter_loading(false);
		break;
	case -ENOMEM:
		enclave->out_of_memory = true;
		break;
	default: /* as when a plain process touches a page that cannot be read */
		force_sig(SIGBUS);
	}
	return va;
}

static long map(struct desc_thread *thread, struct pt_regs *regs)
{
	size_t size = PAGE_ALIGN(regs->a1);
	unsigned long prot = regs->a2, flags = regs->a3;
	struct file *file;
	long result;

	if (!regs->a1 || offset_in_page(regs->a5) || !(flags & MAP_SHARED_VALIDATE) ||
	    flags & MAP_HUGETLB)
		return -EINVAL;
	if (!size)
		return -ENOMEM;
	if (flags & MAP_ANONYMOUS)
		return map_anonymous(thread, regs->orig_a0, size, prot, flags);

	file = fget(regs->a4);
	if (!file)
		return -EBADF;
	result = map_file(thread, file, regs->orig_a0, size, prot, flags, regs->a5);
	fput(file);
	return result;
}

static long move_break(struct desc_thread *thread, unsigned long brk)
{
	struct desc_enclave *enclave = thread->enclave;
	struct mm_struct *mm = current->mm;
	unsigned long old_end = PAGE_ALIGN(mm->brk), new_end = PAGE_ALIGN(brk);
	unsigned long result = 0;

	if (new_end > old_end && pool_lacks(new_end - old_end))
		result = -ENOMEM;
	else if (new_end > old_end)
		result = desc_map_area(enclave, DESC_HEAP, old_end, new_end - old_end,
				       PROT_READ | PROT_WRITE, MAP_FIXED_NOREPLACE);
	else if (new_end < old_end)
		result = vm_munmap(new_end, old_end - new_end);
	if (!IS_ERR_VALUE(result))
		mm->brk = brk;
	if (commit(thread, mm->brk))
		desc_extent_forget(enclave, PAGE_ALIGN(mm->brk), old_end);
	return mm->brk;
}

static long remap(struct desc_thread *thread, struct pt_regs *regs)
{
	struct desc_enclave *enclave = thread->enclave;
	unsigned long from = regs->orig_a0, to;
	size_t old_size = PAGE_ALIGN(regs->a1), new_size = PAGE_ALIGN(regs->a2);

	/* A copy of a file cannot grow into more of that file. */
	if (new_size > old_size && desc_maps_a_file(enclave, from, from + old_size))
		return -EFAULT;
	if (new_size > old_size && pool_lacks(new_size - old_size))
		return POOL_FULL;
	to = linux_serves(regs, __NR_mremap);
	if (!commit(thread, to))
		return to;

	desc_extent_forget(enclave, from + new_size, from + old_size);
	if (to != from) {
		desc_extent_forget(enclave, to, to + new_size);
		desc_extent_move(enclave, from, min(old_size, new_size), to);
	}
	return to;
}

static long serve(struct desc_thread *thread, struct pt_regs *regs, long number)
{
	unsigned long start = regs->orig_a0, end = start + PAGE_ALIGN(regs->a1);
	long result;

	switch (number) {
	case __NR_mmap:
		return map(thread, regs);
	case __NR_brk:
		return move_break(thread, start);
	case __NR_mremap:
		return remap(thread, regs);
	case __NR_madvise:
		/* Only MADV_DONTNEED comes here. It would have to bring a file's bytes back. */
		if (desc_maps_a_file(thread->enclave, start, end))
			return -EINVAL;
		break;
	case __NR_mprotect:
		/* How malloc() grows a thread's arena. */
		if (regs->a2 & PROT_WRITE && pool_lacks(PAGE_SIZE))
			return POOL_FULL;
		break;
	}
	result = linux_serves(regs, number);
	if (commit(thread, result) && number != __NR_mprotect)
		desc_extent_forget(thread->enclave, start, end);
	return result;
}

long desc_memory_call(struct desc_thread *thread, struct pt_regs *regs, long number)
{
	long result;

	scoped_guard(mutex, &thread->enclave->layout)
		result = serve(thread, regs, number);
	if (result != POOL_FULL)
		return result;
	desc_tell_pool_full(thread->enclave);
	return -ENOMEM;
}
