// SPDX-License-Identifier: BSD-2-Clause
/* A system call from beginning to end (C2): look it up, share what it names, check the answer. */
#include "syscall.h"
#include "enclave-memory.h"
#include "trace.h"
#include "window.h"

#include <linux/errno.h>

static ulong largest_result(const struct thread *thread, const struct syscall *row)
{
	switch (row->result.kind) {
	case RESULT_INT:
		return __INT_MAX__;
	case RESULT_LONG:
		return __LONG_MAX__;
	case RESULT_COUNT:
		return MIN(argument(thread, row->result.other), __LONG_MAX__);
	case RESULT_COUNT_OR_QUERY:
		return MIN(argument(thread, row->result.other), __INT_MAX__) ?: __INT_MAX__;
	default:
		return 0; /* share_argument() adds a vector's buffers to this */
	}
}

static enum outcome share_arguments(struct thread *thread, struct shown *shown)
{
	const struct syscall *row = thread->call.row;

	for (int i = 0; i < row->argument_count; i++) {
		const struct argument_rule *rule = &row->arguments[i];
		long error;

		if (rule->kind == ARG_HIDDEN)
			continue;
		shown->a[i] = argument(thread, i);
		if (rule->kind == ARG_VALUE)
			continue;
		error = share_argument(thread, rule, argument(thread, i));
		if (error) {
			thread->window_count = 0;
			return answer(thread, error);
		}
	}
	return FORWARD;
}

static void return_to_caller(struct thread *thread)
{
	thread->registers.x[A0] = thread->call.result;
	thread->registers.pc += ECALL_SIZE;
	trace_result(thread);
}

enum outcome syscall_begin(struct thread *thread, struct shown *shown)
{
	const struct syscall *row = syscall_row(thread);
	enum outcome outcome = FORWARD;

	/* defence G5-known-calls { */
	if (!row) {
		outcome = refuse(thread, ENOSYS);
		trace_syscall(thread, thread->registers.x[A7], shown, outcome);
		return_to_caller(thread);
		return outcome;
	}
	/* } */

	thread->call = (struct call){ .row = row, .most = largest_result(thread, row) };
	if (row->first)
		outcome = row->first(thread);
	if (outcome == FORWARD)
		outcome = share_arguments(thread, shown);
	if (outcome == NEEDS_PAGE)
		return outcome;

	trace_syscall(thread, row->number, shown, outcome);
	if (outcome != FORWARD) {
		return_to_caller(thread);
		return outcome;
	}
	shown->a[7] = row->number;
	if (thread->window_count)
		windows_open(thread);
	return FORWARD;
}

/* Programs trust what a call returns, so a lie there is an attack: Iago's (G7). */
static enum desc_violation check_result(struct thread *thread, ulong result)
{
	const struct call *call = &thread->call;

	if (call->row->commit) {
		if (is_error(result) && call->row->commit != memory_break_moved)
			return DESC_VIOLATION_NONE;
		if (!regions_have_room(&thread->enclave->regions))
			return DESC_VIOLATION_TOO_MANY_REGIONS;
		return call->row->commit(thread, result) ? DESC_VIOLATION_NONE :
							   DESC_VIOLATION_BAD_MAPPING;
	}
	/* defence G7-counts { */
	if (!is_error(result) && (result > call->most || call->most == NO_RESULT))
		return DESC_VIOLATION_BAD_RESULT;
	/* } */
	return DESC_VIOLATION_NONE;
}

static void take_result(struct thread *thread, ulong result)
{
	enum desc_violation violation = check_result(thread, result);

	decide(thread, result);
	if (violation)
		enclave_kill(thread->enclave, violation);
}

long syscall_commit(struct thread *thread, ulong result)
{
	if (thread->state != THREAD_IN_CALL || thread->call.decided || !thread->call.row->commit)
		return DESC_INVALID;
	take_result(thread, result);
	return thread->enclave->violation ? DESC_KILLED : 0;
}

void syscall_end(struct thread *thread, bool has_result, ulong result)
{
	/* First, so that Linux cannot change what the steps below check. */
	windows_close(thread);
	if (has_result && !thread->call.decided)
		take_result(thread, result);
	if (thread->call.row->last)
		thread->call.row->last(thread);
	/* Last, as the result takes the place of the first argument. */
	if (thread->call.decided)
		return_to_caller(thread);
}

enum outcome prepare_to_write(struct thread *thread, ulong va, ulong size)
{
	if (regions_reach(&thread->enclave->regions, va, size, MAY_WRITE) != size)
		return answer(thread, -EFAULT);
	thread->fault_address = first_unbacked_page(thread->enclave, va, size);
	return thread->fault_address ? NEEDS_PAGE : FORWARD;
}
