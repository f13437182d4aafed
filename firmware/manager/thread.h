/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * An enclave's thread. Linux chooses when it runs, and these states make sure that is all:
 *
 *             resume              system call
 *   STOPPED ----------> RUNNING --------------> IN_CALL ----> EXITED
 *      ^  <----------                              |    exit
 *      |   interrupt or fault                      |
 *      +-------------------------------------------+ Linux answers
 */
#pragma once

#include "enclave.h"
#include "registers.h"

enum thread_state { THREAD_STOPPED, THREAD_RUNNING, THREAD_IN_CALL, THREAD_EXITED };

/* readv and sendmsg take up to 1,024 buffers, and a few structures that describe them. */
#define MAX_BUFFERS 1024
#define MAX_WINDOWS (MAX_BUFFERS + 8)

/* Bytes of the enclave that Linux may touch until the call ends. */
struct window {
	ulong va, size, perms;
};

/* The system call that a thread is in. Its arguments stay in the thread's registers. */
struct call {
	const struct syscall *row;
	ulong most; /* the largest result that could be true */
	ulong note; /* whatever the row's first step leaves for its last */
	bool decided; /* the result is known already, and Linux cannot change it */
	ulong result;
};

struct signal_stack {
	ulong base, flags, size;
};

/* The file that a measured enclave's thread opened last, if the manifest lists it. */
struct opened {
	const struct desc_file *file;
	u32 fd;
	bool was_read;
};

struct thread {
	struct registers registers; /* first, so that trap.S's pointer is the thread's too */
	ulong id;
	struct enclave *enclave;
	struct thread *next;
	enum thread_state state;
	struct call call;
	ulong size_at, size_was; /* an int in memory that sized a window of that call */

	ulong tid, tid_word; /* Linux's name for it, and the word that its exit clears */
	ulong fault_address; /* exact, for a signal handler; Linux is told the page */
	struct signal_stack signal_stack;
	struct opened opened;

	ulong harts_caching_windows;
	ulong first_window_id, window_count, last_window_used;
	struct window windows[MAX_WINDOWS];
};

#define for_each_thread(thread, enclave) \
	for (struct thread *thread = (enclave)->threads; thread; thread = thread->next)

static inline ulong argument(const struct thread *thread, int index)
{
	return thread->registers.x[A0 + index];
}

struct thread *thread_by_id(ulong id);
struct thread *thread_create(struct enclave *enclave, ulong control_pages, ulong tid);
void thread_destroy(struct thread *thread);

/* Takes Linux's answer to the thread's last exit. If it returns 0, the thread is STOPPED. */
long thread_take_answer(struct thread *thread, ulong pc, ulong a0);

long thread_spawn(struct thread *parent, ulong control_pages, ulong tid);
long thread_reap(struct thread *thread);
