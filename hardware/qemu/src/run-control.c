// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Lets the trace's reader stop the machine and its clock: at once, or within the instruction that
 * causes an event. It writes one word for each wish, and is told of each stop among the events.
 */
#include "qemu/osdep.h"
#include "desc.h"
#include "qemu/main-loop.h"
#include "system/runstate.h"

static int commands;
static uint64_t codes_to_stop_at;
static bool stopping_for_reader;

void run_control_saw(int code)
{
	CPUState *cpu;

	if (code >= TRACE_RUN_BIT || !(qatomic_read(&codes_to_stop_at) >> code & 1) ||
	    !current_cpu || !qatomic_xchg(&codes_to_stop_at, 0))
		return;
	qatomic_set(&stopping_for_reader, true);
	/* vm_stop() would let the other harts go on until the main thread has woken. */
	CPU_FOREACH(cpu) {
		qatomic_set(&cpu->stop, true);
		cpu_exit(cpu);
	}
	vm_stop(RUN_STATE_PAUSED);
}

static void obey(void *opaque)
{
	uint64_t command;

	if (recv(commands, &command, sizeof(command), MSG_WAITALL) != sizeof(command)) {
		qemu_set_fd_handler(commands, NULL, NULL, NULL);
		return;
	}
	qatomic_set(&codes_to_stop_at, command);
	if (command >> TRACE_RUN_BIT == runstate_is_running())
		return;
	if (runstate_is_running()) {
		stopping_for_reader = true;
		vm_stop(RUN_STATE_PAUSED);
	} else {
		vm_start();
	}
}

/* The entries go too, so that the reader can check what it has made of the events. */
static void tell_reader(void *opaque, bool running, RunState state)
{
	uint64_t by_debugger = !qatomic_xchg(&stopping_for_reader, false);
	CPUState *cpu;

	if (running) {
		trace_notice(cpu_env(first_cpu), TRACE_NOTICE_RUNNING, &by_debugger, 0);
		return;
	}
	if (state != RUN_STATE_PAUSED && state != RUN_STATE_DEBUG)
		return;
	CPU_FOREACH(cpu) {
		struct trace_epmp entries[EPMP_ENTRIES];

		for (int i = 0; i < EPMP_ENTRIES; i++) {
			const struct epmp_entry *entry = &hart_of(cpu_env(cpu))->entries[i];

			entries[i] = (struct trace_epmp){ i,	     entry->kind, entry->va,
							  entry->pa, entry->size, entry->perms };
		}
		trace_notice(cpu_env(cpu), TRACE_NOTICE_ENTRIES, entries, sizeof(entries));
	}
	trace_notice(cpu_env(first_cpu), TRACE_NOTICE_STOPPED, &by_debugger, sizeof(by_debugger));
}

void run_control_init(int fd)
{
	commands = fd;
	qemu_set_fd_handler(fd, obey, NULL, NULL);
	qemu_add_vm_change_state_handler(tell_reader, NULL);
}
