// SPDX-License-Identifier: BSD-2-Clause
/* Fills the structures that trace/src/schema.ts defines, and hands them to the trace port. */
#include "trace.h"
#include "port.h"

#include <asm/unistd.h>
#include <desc/attestation.h>

#define VIOLATION_NAME(code, name, sentence) name,
static const char *const violation_names[] = { DESC_VIOLATIONS(VIOLATION_NAME) };

/* Generated from Linux's header, so that unsupported calls have their names too. */
static const char *const syscall_names[] = {
#include "syscall-names.inc"
};

#define set_text(field, text) sbi_strncpy((char *)(field), text, sizeof(field))

static const char *syscall_name(ulong number)
{
	return number < array_size(syscall_names) && syscall_names[number] ? syscall_names[number] :
									     "unknown";
}

SELDOM void emit_enclave(const struct enclave *enclave, enum trace_enclave_value state)
{
	struct trace_enclave event = {
		enclave->id, state, enclave->pid, { enclave->name[0], enclave->name[1] }
	};

	set_text(event.violation, violation_names[enclave->violation]);
	emit_filled(enclave, event);
}

SELDOM void emit_identity(const struct enclave *enclave)
{
	struct trace_identity event = { enclave->id };

	copy_bytes(event.identity, &enclave->identity, sizeof(event.identity));
	emit_filled(identity, event);
}

SELDOM void emit_thread(const struct thread *thread, enum trace_thread_value state)
{
	emit(thread, thread->enclave->id, thread->id, state);
}

SELDOM void emit_region(const struct enclave *enclave, enum trace_region_value change,
			struct region range)
{
	emit(region, enclave->id, change, range.va, range.pa, range.size, range.perms & MAY_ALL);
}

SELDOM void emit_syscall(const struct thread *thread, ulong number, const struct shown *shown,
			 enum outcome outcome)
{
	struct trace_syscall event = { thread->enclave->id, thread->id, number };

	set_text(event.name, syscall_name(number));
	event.handling = outcome == FORWARD  ? TRACE_HANDLING_FORWARDED :
			 outcome == ANSWERED ? TRACE_HANDLING_ANSWERED :
					       TRACE_HANDLING_UNSUPPORTED;
	if (outcome == FORWARD)
		copy_bytes(event.args, shown->a, sizeof(event.args));
	emit_filled(syscall, event);
}

SELDOM void emit_result(const struct thread *thread)
{
	emit(result, thread->enclave->id, thread->id, thread->call.result);
}

static void emit_share(const struct thread *thread, ulong id, const struct window *window)
{
	struct trace_share event = {
		thread->enclave->id, thread->id,	   id,
		.va = window->va,    .size = window->size, .access = window->perms
	};

	set_text(event.syscall, syscall_name(thread->call.row->number));
	emit_filled(share, event);
}

SELDOM void emit_windows(const struct thread *thread, bool opening)
{
	for (ulong i = 0; i < thread->window_count; i++) {
		if (opening)
			emit_share(thread, thread->first_window_id + i, &thread->windows[i]);
		else
			emit(unshare, thread->enclave->id, thread->id, thread->first_window_id + i);
	}
}

SELDOM void emit_signal(const struct thread *thread, ulong number)
{
	emit(signal, thread->enclave->id, thread->id, number, thread->registers.pc);
}
