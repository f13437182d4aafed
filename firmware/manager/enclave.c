// SPDX-License-Identifier: BSD-2-Clause
/* The life of an enclave. */
#include "enclave.h"
#include "address-space.h"
#include "first-stack.h"
#include "manifest.h"
#include "pool.h"
#include "signal.h"
#include "trace.h"
#include "window.h"

_Static_assert(sizeof(struct enclave) <= DESC_ENCLAVE_CONTROL_SIZE, "control pages too small");

struct enclave *enclaves;

/* Ids count from 1, so that 0 can mean no enclave. */
static struct enclave *by_id[DESC_MAX_ENCLAVES + 1];
static ulong created;

struct enclave *enclave_by_id(ulong id)
{
	return id <= DESC_MAX_ENCLAVES ? by_id[id] : NULL;
}

/* Goes round, so that a trace does not reuse an id sooner than it must. */
static ulong free_id(void)
{
	for (ulong tried = 0; tried < DESC_MAX_ENCLAVES; tried++)
		if (!by_id[(created + tried) % DESC_MAX_ENCLAVES + 1])
			return (created + tried) % DESC_MAX_ENCLAVES + 1;
	return 0;
}

long enclave_create(ulong control_pages, ulong pid, const ulong name[2])
{
	struct enclave *enclave = (struct enclave *)control_pages;
	ulong id = free_id();

	if (!id)
		return DESC_NO_ROOM;
	if (!pool_claim(control_pages, DESC_ENCLAVE_CONTROL_SIZE))
		return DESC_INVALID;

	enclave->id = id;
	enclave->serial = ++created;
	enclave->pid = pid;
	copy_bytes(enclave->name, name, sizeof(enclave->name));
	enclave->next = enclaves;
	enclaves = by_id[id] = enclave;
	trace_enclave(enclave, TRACE_ENCLAVE_CREATED);
	return id;
}

static enum desc_violation check_start(struct enclave *enclave, ulong pc, ulong sp,
				       ulong trampoline)
{
	if (enclave->manifest)
		return measured_start(enclave, pc, sp, trampoline);
	space_seal(enclave, USER_START, USER_END - USER_START);
	return first_stack_mend(enclave, sp) ? DESC_VIOLATION_NONE : DESC_VIOLATION_BAD_START;
}

long enclave_start(struct enclave *enclave, ulong control_pages, ulong pc, ulong sp, ulong brk,
		   ulong signal_trampoline)
{
	enum desc_violation violation;
	struct thread *thread;

	if (enclave->started || !user_pages(brk, PAGE))
		return DESC_INVALID;
	thread = thread_create(enclave, control_pages, enclave->pid);
	if (!thread)
		return DESC_INVALID;

	thread->registers.pc = pc;
	thread->registers.x[SP] = sp;
	enclave->brk_start = enclave->brk = brk;
	enclave->started = true;
	violation = check_start(enclave, pc, sp, signal_trampoline);
	if (violation || !signal_install_trampoline(enclave, signal_trampoline)) {
		enclave_kill(enclave, violation ?: DESC_VIOLATION_BAD_START);
		return DESC_KILLED;
	}
	trace_enclave(enclave, TRACE_ENCLAVE_RUNNING);
	return thread->id;
}

/* Threads that run on other harts lose their memory, fault, and so learn of it. */
SELDOM void enclave_kill(struct enclave *enclave, enum desc_violation violation)
{
	if (enclave->violation)
		return;
	enclave->violation = violation;
	for_each_thread(thread, enclave)
		windows_close(thread);
	space_revoke(enclave);
	trace_enclave(enclave, TRACE_ENCLAVE_KILLED);
}

long enclave_destroy(struct enclave *enclave)
{
	struct enclave **link = &enclaves;

	for_each_thread(thread, enclave)
		if (thread->state == THREAD_RUNNING)
			return DESC_INVALID;

	while (enclave->threads)
		thread_destroy(enclave->threads);
	space_unmap(enclave, USER_START, USER_END - USER_START);
	pool_release((ulong)enclave->manifest, enclave->manifest_room);
	trace_enclave(enclave, TRACE_ENCLAVE_DESTROYED);

	while (*link != enclave)
		link = &(*link)->next;
	*link = enclave->next;
	by_id[enclave->id] = NULL;
	pool_release((ulong)enclave, DESC_ENCLAVE_CONTROL_SIZE);
	return 0;
}
