// SPDX-License-Identifier: BSD-2-Clause
/* Threads: how one begins, resumes and ends, none of which Linux may choose (G3, G9). */
#include "thread.h"
#include "enclave-memory.h"
#include "pool.h"
#include "syscall.h"
#include "trace.h"
#include "window.h"

#include <linux/errno.h>
#include <linux/sched.h>

_Static_assert(sizeof(struct thread) <= DESC_THREAD_CONTROL_SIZE, "control pages too small");

/* glibc keeps flags in the top bits of a lock word that holds a tid. */
#define MAX_TID 0x3fffffff

enum clone_argument { FLAGS, STACK, PARENT_TID_WORD, TLS, CHILD_TID_WORD };

static struct thread *by_id[DESC_MAX_THREADS + 1];
static ulong last_id;

struct thread *thread_by_id(ulong id)
{
	return id <= DESC_MAX_THREADS ? by_id[id] : NULL;
}

static ulong free_id(void)
{
	for (ulong tried = 0; tried < DESC_MAX_THREADS; tried++) {
		last_id = last_id % DESC_MAX_THREADS + 1;
		if (!by_id[last_id])
			return last_id;
	}
	return 0;
}

/* A tid of 0 would look like a thread that has ended, and a repeated one like a lock's owner. */
static bool is_fresh_tid(struct enclave *enclave, ulong tid)
{
	for_each_thread(thread, enclave)
		if (thread->tid == tid && thread->state != THREAD_EXITED)
			return false;
	return tid >= 1 && tid <= MAX_TID;
}

struct thread *thread_create(struct enclave *enclave, ulong control_pages, ulong tid)
{
	struct thread *thread = (struct thread *)control_pages;
	ulong id = free_id();

	if (!id || !is_fresh_tid(enclave, tid) ||
	    !pool_claim(control_pages, DESC_THREAD_CONTROL_SIZE))
		return NULL;
	thread->id = id;
	thread->tid = tid;
	thread->enclave = enclave;
	thread->state = THREAD_STOPPED;
	thread->next = enclave->threads;
	enclave->threads = by_id[id] = thread;
	trace_thread(thread, TRACE_THREAD_CREATED);
	return thread;
}

void thread_destroy(struct thread *thread)
{
	struct thread **link = &thread->enclave->threads;

	windows_close(thread);
	trace_thread(thread, TRACE_THREAD_EXITED);
	while (*link != thread)
		link = &(*link)->next;
	*link = thread->next;
	by_id[thread->id] = NULL;
	pool_release((ulong)thread, DESC_THREAD_CONTROL_SIZE);
}

long thread_reap(struct thread *thread)
{
	if (thread->state != THREAD_EXITED)
		return DESC_INVALID;
	thread_destroy(thread);
	return 0;
}

long thread_take_answer(struct thread *thread, ulong pc, ulong a0)
{
	bool has_result = thread->state == THREAD_IN_CALL && pc == DESC_DUMMY_PC + ECALL_SIZE;

	/* defence G3-resume-once { */
	if (thread->state == THREAD_RUNNING || thread->state == THREAD_EXITED)
		return DESC_INVALID;
	/* } */

	/* defence G3-resume-pc { */
	if (!has_result && pc != DESC_DUMMY_PC)
		enclave_kill(thread->enclave, DESC_VIOLATION_FORGED_RESUME);
	/* } */

	if (thread->state == THREAD_IN_CALL && !thread->enclave->violation)
		syscall_end(thread, has_result, a0);
	thread->state = THREAD_STOPPED;
	return thread->enclave->violation ? DESC_KILLED : 0;
}

enum outcome thread_ask_clone(struct thread *thread)
{
	const ulong needed = CLONE_VM | CLONE_SIGHAND | CLONE_THREAD;
	const ulong optional = CLONE_FS | CLONE_FILES | CLONE_SYSVSEM | CLONE_SETTLS |
			       CLONE_PARENT_SETTID | CLONE_CHILD_CLEARTID | CLONE_DETACHED;
	ulong flags = argument(thread, FLAGS);

	/* Anything else makes a process, which would need a copy of the enclave. */
	if ((flags & ~optional) != needed)
		return refuse(thread, ENOSYS);
	/* Unless thread_spawn() decides on a tid, the only true result is an error. */
	thread->call.most = NO_RESULT;
	if (flags & CLONE_PARENT_SETTID)
		return prepare_to_write(thread, argument(thread, PARENT_TID_WORD), sizeof(int));
	return FORWARD;
}

/* Linux chooses the tid. All else comes from the parent's saved registers. */
long thread_spawn(struct thread *parent, ulong control_pages, ulong tid)
{
	ulong flags = argument(parent, FLAGS);
	struct thread *child;
	int tid_word = tid;

	if (parent->state != THREAD_IN_CALL || parent->call.row->first != thread_ask_clone)
		return DESC_INVALID;
	/* defence G9-spawn-once { */
	if (parent->call.decided)
		return DESC_INVALID;
	/* } */
	child = thread_create(parent->enclave, control_pages, tid);
	if (!child)
		return DESC_NO_ROOM;

	copy_bytes(&child->registers, &parent->registers, sizeof(child->registers));
	child->registers.pc += ECALL_SIZE;
	child->registers.x[A0] = 0;
	if (argument(parent, STACK))
		child->registers.x[SP] = argument(parent, STACK);
	if (flags & CLONE_SETTLS)
		child->registers.x[TP] = argument(parent, TLS);
	if (flags & CLONE_CHILD_CLEARTID)
		child->tid_word = argument(parent, CHILD_TID_WORD);
	if (flags & CLONE_PARENT_SETTID)
		write_enclave(parent->enclave, argument(parent, PARENT_TID_WORD), &tid_word,
			      sizeof(tid_word));
	decide(parent, tid);
	return child->id;
}

/* Linux is shown the word's address, to wake whoever waits there, and never writes it. */
enum outcome thread_set_tid_word(struct thread *thread)
{
	thread->tid_word = argument(thread, 0);
	decide(thread, thread->tid);
	return FORWARD;
}

enum outcome thread_get_tid(struct thread *thread)
{
	return answer(thread, thread->tid);
}

/* pthread_join returns when this word is zero, so it is zeroed here, when that is true. */
enum outcome thread_exit(struct thread *thread)
{
	const int no_thread = 0;

	write_enclave(thread->enclave, thread->tid_word, &no_thread, sizeof(no_thread));
	thread->state = THREAD_EXITED;
	return FORWARD;
}

enum outcome thread_exit_group(struct thread *thread)
{
	thread->state = THREAD_EXITED;
	return FORWARD;
}
