/* SPDX-License-Identifier: BSD-2-Clause */
/* The Manager's events, which say what the hardware's mean. With no listener they cost a branch. */
#pragma once

#include "enforce.h"
#include "syscall.h"

#include <desc/events.h>

/* Whether the host listens. */
extern bool tracing;

#define if_tracing(call)               \
	do {                           \
		if (unlikely(tracing)) \
			call;          \
	} while (0)

/* ePMP records mode switches by itself. */
enum crossing { FROM_ENCLAVE, TO_ENCLAVE, FROM_LINUX, TO_LINUX, REFUSED };
#define trace_switch(...) if_tracing(enforce->leave ? emit_switch(__VA_ARGS__) : (void)0)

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
void emit_switch(struct thread *thread, enum crossing crossing, const struct shown *shown);
