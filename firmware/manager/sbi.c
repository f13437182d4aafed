// SPDX-License-Identifier: BSD-2-Clause
/* The SBI extension: finds what each call of desc/sbi.h names, and delegates. */
#include "address-space.h"
#include "enforce.h"
#include "linux-traps.h"
#include "manifest.h"
#include "pool.h"
#include "signal.h"
#include "syscall.h"

static long deliver_signal(struct thread *thread, const ulong *a, ulong *page)
{
	struct desc_signal signal;

	if (!is_ordinary_memory(a[3], sizeof(signal)))
		return DESC_INVALID;
	copy_bytes(&signal, (const void *)a[3], sizeof(signal));
	return thread_take_answer(thread, a[1], a[2]) ?: signal_deliver(thread, &signal, page);
}

static long call_on_enclave(ulong function, struct enclave *enclave, const ulong *a)
{
	if (function == DESC_DESTROY)
		return enclave_destroy(enclave);
	if (enclave->violation)
		return DESC_KILLED;

	switch (function) {
	case DESC_PLACE:
		return space_place(enclave, a[1], a[2], a[3]);
	case DESC_MANIFEST:
		return manifest_add_page(enclave, a[1], a[2]);
	case DESC_GRANT:
		return space_grant(enclave, a[1], a[2], a[3]);
	case DESC_LOAD:
		return space_load(enclave, a[1], a[2], a[3]);
	default:
		return enclave_start(enclave, a[1], a[2], a[3], a[4], a[5]);
	}
}

static long call_on_thread(ulong function, struct thread *thread, const ulong *a, ulong *value)
{
	if (function == DESC_REAP)
		return thread_reap(thread);
	if (thread->enclave->violation)
		return DESC_KILLED;

	switch (function) {
	case DESC_COMMIT:
		return syscall_commit(thread, a[1]);
	case DESC_SEAL:
		return memory_seal(thread);
	case DESC_SPAWN:
		return thread_spawn(thread, a[1], a[2]);
	default:
		return deliver_signal(thread, a, value);
	}
}

/* Returns a value, or a negative error that may come with one. */
long manager_call(ulong function, const ulong a[6], ulong *value)
{
	struct enclave *enclave = NULL;
	struct thread *thread;
	long result = DESC_INVALID;

	switch (function) {
	case DESC_POOL:
		return memory_map.pool_pages_start;
	case DESC_CREATE:
		return enclave_create(a[0], a[1], &a[2]);
	case DESC_PLACE ... DESC_START:
	case DESC_DESTROY:
		enclave = enclave_by_id(a[0]);
		if (enclave)
			result = call_on_enclave(function, enclave, a);
		break;
	case DESC_COMMIT ... DESC_REAP:
		thread = thread_by_id(a[0]);
		if (thread) {
			enclave = thread->enclave;
			result = call_on_thread(function, thread, a, value);
		}
		break;
	default:
		return enforce->call ? enforce->call(function, a) : DESC_UNKNOWN;
	}
	if (result == DESC_KILLED)
		*value = enclave->violation;
	return result;
}
