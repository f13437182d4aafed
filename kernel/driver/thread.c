// SPDX-License-Identifier: GPL-2.0-only
/* An enclave's threads. Linux schedules them, and the Manager does whatever needs a register. */
#include "driver.h"

#include <linux/sched/signal.h>
#include <linux/sched/task.h>
#include <linux/sched/task_stack.h>
#include <linux/slab.h>

/* Hold the layout lock. The thread lasts until it is freed or its enclave is gone. */
struct desc_thread *desc_thread_prepare(struct desc_enclave *enclave)
{
	struct desc_thread *thread = kzalloc(sizeof(*thread), GFP_KERNEL);

	if (!thread)
		return NULL;
	thread->control_pages = desc_pool_take(DESC_THREAD_CONTROL_SIZE);
	if (!thread->control_pages) {
		kfree(thread);
		return NULL;
	}
	thread->enclave = enclave;
	list_add(&thread->siblings, &enclave->threads);
	return thread;
}

void desc_thread_free(struct desc_thread *thread)
{
	list_del(&thread->siblings);
	desc_pool_give_back(thread->control_pages, DESC_THREAD_CONTROL_SIZE);
	kfree(thread);
}

static void lock_and_free(struct desc_thread *thread)
{
	guard(mutex)(&thread->enclave->layout);
	desc_thread_free(thread);
}

static atomic_t thread_count;

/* As kernel_clone(), with the Manager told the tid before the child can run. */
long desc_clone(struct desc_thread *parent, unsigned long flags, u32 __user *tid_word)
{
	/* Linux could not write the tid words, and knows no stack or TLS. */
	struct kernel_clone_args arguments = {
		.flags = flags & ~(CLONE_PARENT_SETTID | CLONE_CHILD_CLEARTID | CLONE_SETTLS),
	};
	struct desc_enclave *enclave = parent->enclave;
	struct desc_thread *child = NULL;
	struct task_struct *task;
	pid_t tid;

	/* Each enclave's first thread has a place kept for it, so the Manager's table never fills.
	 */
	if (atomic_inc_return(&thread_count) <= DESC_MAX_THREADS - DESC_MAX_ENCLAVES) {
		guard(mutex)(&enclave->layout);
		child = desc_thread_prepare(enclave);
	}
	task = child ? copy_process(NULL, 0, NUMA_NO_NODE, &arguments) : ERR_PTR(-EAGAIN);
	if (IS_ERR(task)) {
		atomic_dec(&thread_count);
		if (child)
			lock_and_free(child);
		return PTR_ERR(task);
	}

	tid = task_pid_vnr(task);
	child->id = desc_sbi(DESC_SPAWN, parent->id, child->control_pages, tid).value;
	child->tid_word = flags & CLONE_CHILD_CLEARTID ? tid_word : NULL;
	atomic_inc(&enclave->tasks);
	task_thread_info(task)->desc_thread = child;
	task_pt_regs(task)->epc = DESC_DUMMY_PC;
	wake_up_new_task(task);
	return tid;
}

/* Linux calls this for every task that ends, and for one that copy_process() gives up on. */
void exit_thread(struct task_struct *task)
{
	struct desc_thread *thread = desc_current();
	struct desc_enclave *enclave;

	if (!thread || task != current)
		return;
	enclave = thread->enclave;
	current_thread_info()->desc_thread = NULL;
	if (!thread_group_leader(task))
		atomic_dec(&thread_count);

	/* One that was killed, and so never told the Manager, goes with the whole enclave. */
	if (!desc_sbi(DESC_REAP, thread->id).error)
		lock_and_free(thread);
	desc_enclave_task_gone(enclave);
}

/* Returns only if the Manager refuses. */
static struct sbiret resume(unsigned long thread_id, struct pt_regs *regs)
{
	register unsigned long a0 asm("a0") = thread_id;
	register unsigned long a1 asm("a1") = regs->epc;
	register unsigned long a2 asm("a2") = regs->a0;
	register unsigned long a6 asm("a6") = DESC_RESUME;
	register unsigned long a7 asm("a7") = DESC_EXTENSION;

	asm volatile("ecall"
		     : "+r"(a0), "+r"(a1), "+r"(a2), "+r"(a6), "+r"(a7)
		     :
		     : "memory", "a3", "a4", "a5", "t0", "t1", "t2", "t3", "t4", "t5", "t6");
	return (struct sbiret){ a0, a1 };
}

/* Takes the place of restoring the registers and sret. Interrupts are off. */
void desc_return_to_enclave(struct pt_regs *regs, struct desc_thread *thread)
{
	struct sbiret refusal = {};

	if (unlikely(regs->a7 == __NR_restart_syscall))
		thread->restarting = true;
	if (unlikely(READ_ONCE(desc_hooks)))
		desc_hook_before_resume(regs);

	if (likely(!thread->enclave->out_of_memory)) {
		/* By these two, the next trap finds this task and its empty kernel stack. */
		current_thread_info()->kernel_sp = (long)(regs + 1);
		csr_write(CSR_SCRATCH, current);
		refusal = resume(thread->id, regs);
		csr_write(CSR_SCRATCH, 0);
	}
	local_irq_enable();
	desc_enclave_ended(thread->enclave, refusal.value);
}

static int back_page(unsigned long va)
{
	bool unlocked = false;
	int error;

	mmap_read_lock(current->mm);
	error = fixup_user_fault(current->mm, va, FAULT_FLAG_WRITE, &unlocked);
	mmap_read_unlock(current->mm);
	return error;
}

int desc_deliver_signal(struct ksignal *signal, sigset_t *old_mask, struct pt_regs *regs)
{
	struct desc_thread *thread = desc_current();
	struct desc_signal request = { old_mask->sig[0] };
	struct sbiret answer;

	memcpy(request.info, &signal->info, sizeof(signal->info));
	do {
		answer = desc_sbi(DESC_SIGNAL, thread->id, regs->epc, regs->a0, __pa(&request));
		/* That also ended the system call, if the thread was in one. */
		regs->epc = DESC_DUMMY_PC;
	} while (answer.error == DESC_NEEDS_PAGE && !back_page(answer.value));
	regs->a7 = 0;
	thread->restarting = false;

	/* Another thread has just taken the handler away: the signal is dropped. */
	if (answer.error == DESC_INVALID) {
		sigemptyset(&signal->ka.sa.sa_mask);
		signal->ka.sa.sa_flags |= SA_NODEFER;
	}
	/* With no room for a frame, Linux ends the process with SIGSEGV. */
	return answer.error == DESC_NO_ROOM ? -EFAULT : 0;
}

unsigned long desc_thread_id(struct task_struct *task)
{
	struct desc_thread *thread = task_thread_info(task)->desc_thread;

	return thread ? thread->id : 0;
}
EXPORT_SYMBOL(desc_thread_id);

unsigned long desc_enclave_id(struct task_struct *task)
{
	struct desc_thread *thread = task_thread_info(task)->desc_thread;

	return thread ? thread->enclave->id : 0;
}
EXPORT_SYMBOL(desc_enclave_id);
