/* SPDX-License-Identifier: BSD-2-Clause */
/* The Manager's events, which say what the hardware's mean. With no listener they cost a branch. */
#pragma once

#include "syscall.h"

#include <desc/events.h>

/* The trace port's EMIT register, or NULL if the host is not listening. */
extern volatile ulong *trace_port;

#define if_tracing(call)                          \
	do {                                      \
		if (unlikely(trace_port != NULL)) \
			call;                     \
	} while (0)

#define trace_enclave(...) if_tracing(emit_enclave(__VA_ARGS__))
#define trace_identity(...) if_tracing(emit_identity(__VA_ARGS__))
#define trace_thread(...) if_tracing(emit_thread(__VA_ARGS__))
#define trace_region(...) if_tracing(emit_region(__VA_ARGS__))
#define trace_syscall(...) if_tracing(emit_syscall(__VA_ARGS__))
#define trace_result(...) if_tracing(emit_result(__VA_ARGS__))
#define trace_windows(...) if_tracing(emit_windows(__VA_ARGS__))
#define trace_signal(...) if_tracing(emit_signal(__VA_ARGS__))

void emit_enclave(const struct enclave *enclave, enum trace_enclave_value state);
void emit_identity(const struct enclave *enclave);
void emit_thread(const struct thread *thread, enum trace_thread_value state);
void emit_region(const struct enclave *enclave, enum trace_region_value change,
		 struct region range);
void emit_syscall(const struct thread *thread, ulong number, const struct shown *shown,
		  enum outcome outcome);
void emit_result(const struct thread *thread);
void emit_windows(const struct thread *thread, bool opening);
void emit_signal(const struct thread *thread, ulong number);
