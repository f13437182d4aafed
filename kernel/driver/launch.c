// SPDX-License-Identifier: GPL-2.0-only
/* Turns a process that has just done exec, and not yet run, into an enclave. */
#include "driver.h"

#include <linux/file.h>
#include <linux/mman.h>
#include <linux/ptrace.h>
#include <linux/sched/signal.h>
#include <linux/sched/task.h>
#include <linux/sched/task_stack.h>
#include <linux/slab.h>
#include <linux/vmalloc.h>

/* The whole stack is reserved at once, so "unlimited" needs a size. */
#define LARGEST_STACK SZ_1G

/* As a shell's status for a program that was found and could not be run. */
#define CANNOT_RUN (126 << 8)

struct segment {
	unsigned long start, size, prot;
	loff_t offset;
	struct file *file;
	bool is_stack, is_from_kernel;
};

static bool next_segment(unsigned long after, struct segment *segment)
{
	struct vm_area_struct *vma;

	mmap_read_lock(current->mm);
	vma = find_vma(current->mm, after);
	if (vma)
		*segment = (struct segment){
			.start = vma->vm_start,
			.size = vma->vm_end - vma->vm_start,
			.prot = (vma->vm_flags & VM_ACCESS_FLAGS) |
				(vma->vm_flags & VM_WRITE ? PROT_READ : 0),
			.offset = PFN_PHYS(vma->vm_pgoff),
			.file = vma->vm_file ? get_file(vma->vm_file) : NULL,
			.is_stack = vma->vm_flags & VM_GROWSDOWN,
			.is_from_kernel = !vma->vm_file && vma->vm_ops,
		};
	mmap_read_unlock(current->mm);
	return vma;
}

static int place(struct desc_enclave *enclave, unsigned long start, size_t size,
		 unsigned long perms)
{
	return desc_sbi(DESC_PLACE, enclave->id, start, size, perms).error ? -EINVAL : 0;
}

static int map_area(struct desc_enclave *enclave, enum desc_area area, unsigned long start,
		    size_t size, unsigned long prot)
{
	unsigned long mapped = desc_map_area(enclave, area, start, size, prot, MAP_FIXED);

	return IS_ERR_VALUE(mapped) ? mapped : 0;
}

/* The stack "grows" as any memory does: its pages are backed when first touched. */
static int adopt_stack(struct desc_enclave *enclave, const struct segment *stack)
{
	unsigned long top = stack->start + stack->size, used = current_pt_regs()->sp & PAGE_MASK;
	size_t size = PAGE_ALIGN(min_t(unsigned long, rlimit(RLIMIT_STACK), LARGEST_STACK));
	unsigned long bottom = enclave->manifest_size ? used - DESC_MEASURED_STACK_SIZE :
							min(top - size, stack->start);

	return place(enclave, bottom, top - bottom, stack->prot) ?:
		       desc_load(enclave, used, top - used)	 ?:
		       map_area(enclave, DESC_STACK, bottom, top - bottom, stack->prot);
}

static int adopt(struct desc_enclave *enclave, const struct segment *segment)
{
	unsigned long start = segment->start, size = segment->size, prot = segment->prot;

	if (segment->is_from_kernel) /* the vDSO and its data */
		return vm_munmap(start, size);
	if (segment->is_stack)
		return adopt_stack(enclave, segment);
	if (!segment->file)
		return place(enclave, start, size, prot) ?:
			       map_area(enclave, DESC_ANONYMOUS, start, size, prot);
	return place(enclave, start, size, prot) ?:
		       desc_adopt_file(enclave, segment->file, start, size, segment->offset, prot,
				       true);
}

static int adopt_all(struct desc_enclave *enclave)
{
	struct segment segment = {};
	int error = 0;

	while (!error && next_segment(segment.start + segment.size, &segment)) {
		error = adopt(enclave, &segment);
		if (segment.file)
			fput(segment.file);
	}
	return error;
}

/* Linux knew the arguments anyway. With a copy outside the enclave, ps can still show them. */
static int keep_command_line(struct mm_struct *mm, const char *strings)
{
	size_t size = mm->env_end - mm->arg_start;
	unsigned long copy = vm_mmap(NULL, 0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, 0);

	if (IS_ERR_VALUE(copy) || copy_to_user((void __user *)copy, strings, size))
		return -ENOMEM;
	guard(spinlock)(&mm->arg_lock);
	mm->arg_end = mm->env_start = copy + (mm->env_start - mm->arg_start);
	mm->arg_start = copy;
	mm->env_end = copy + size;
	return 0;
}

static int create_in_manager(struct desc_enclave *enclave)
{
	unsigned long name[2];
	struct sbiret created;

	enclave->control_pages = desc_pool_take(DESC_ENCLAVE_CONTROL_SIZE);
	if (!enclave->control_pages)
		return -ENOMEM;
	strscpy_pad((char *)name, current->comm, sizeof(name));
	created = desc_sbi(DESC_CREATE, enclave->control_pages, current->pid, name[0], name[1]);
	if (created.error)
		return created.error == DESC_NO_ROOM ? -EMFILE : -EINVAL;
	enclave->id = created.value;
	return 0;
}

static int start_first_thread(struct desc_enclave *enclave, unsigned long *violation)
{
	const unsigned long code = PROT_READ | PROT_EXEC;
	unsigned long trampoline = desc_map_area(enclave, DESC_ANONYMOUS, 0, PAGE_SIZE, code, 0);
	struct pt_regs *regs = current_pt_regs();
	struct desc_thread *thread = desc_thread_prepare(enclave);
	struct sbiret started;
	int error;

	if (!thread || IS_ERR_VALUE(trampoline))
		return -ENOMEM;
	error = place(enclave, trampoline, PAGE_SIZE, code) ?:
			desc_extent_back(enclave, trampoline, trampoline + PAGE_SIZE, 0, 0);
	if (error)
		return error;
	/* That is when the Manager hashes the program. */
	if (enclave->manifest_size)
		desc_meter_loading(true);
	started = desc_sbi(DESC_START, enclave->id, thread->control_pages, regs->epc, regs->sp,
			   current->mm->brk, trampoline);
	if (enclave->manifest_size)
		desc_meter_loading(false);
	if (started.error) {
		*violation = started.value;
		return -EINVAL;
	}

	thread->id = started.value;
	regs->epc = DESC_DUMMY_PC;
	current_thread_info()->desc_thread = thread;
	return 0;
}

/* The old program is gone by now, so a failure can only end the process. Frees @manifest. */
void desc_launch(struct desc_enclave *enclave, const void *manifest)
{
	struct mm_struct *mm = current->mm;
	char *strings = vmemdup_user((void __user *)mm->arg_start, mm->env_end - mm->arg_start);
	unsigned long violation = 0;
	int error = -ENOMEM;

	desc_hook_before_launch(current_pt_regs());
	if (!IS_ERR(strings)) {
		mutex_lock(&enclave->layout);
		error = create_in_manager(enclave)		      ?:
				desc_load_manifest(enclave, manifest) ?:
				adopt_all(enclave)		      ?:
				keep_command_line(mm, strings)	      ?:
				start_first_thread(enclave, &violation);
		mutex_unlock(&enclave->layout);
		kvfree(strings);
	}
	vfree(manifest);
	if (!error)
		return;

	if (error == -ENOMEM)
		desc_tell_pool_full(enclave);
	else if (error == -EMFILE)
		desc_tell(enclave, "there are %d enclaves already, which is the most.\n",
			  DESC_MAX_ENCLAVES);
	else
		desc_tell_violation(enclave, violation);
	desc_enclave_task_gone(enclave);
	do_group_exit(CANNOT_RUN);
}
