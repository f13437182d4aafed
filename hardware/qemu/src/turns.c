// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * In a deterministic run, the harts take turns on one thread of the host. Only what the guest
 * does ends a turn: when the host interrupts one, the same hart goes on with what it had left.
 */
#include "qemu/osdep.h"
#include "desc.h"
#include "accel/tcg/tcg-accel-ops-icount.h"
#include "accel/tcg/tcg-accel-ops.h"
#include "exec/helper-proto.h"
#include "qemu/main-loop.h"
#include "system/cpu-timers.h"
#include "system/cpus.h"
#include "system/runstate.h"

/* Instructions. Changing harts then costs the host under 1%. */
#define TURN 50000

static bool gave_way;

/* The hart is waiting for another, which may need this very thread or core of the host. */
void helper_desc_pause(void)
{
	if (icount_enabled()) {
		gave_way = true;
		cpu_exit(current_cpu);
	} else {
		sched_yield();
	}
}

/* The host's main thread resets when it gets to it. Until then no hart runs, and no time passes. */
static bool reset_is_due(void)
{
	return qemu_reset_requested_get() != SHUTDOWN_CAUSE_NONE;
}

static void serve_host_and_timers(void)
{
	CPUState *cpu;

	CPU_FOREACH(cpu) {
		qemu_wait_io_event_common(cpu);
	}
	if (reset_is_due())
		return;
	icount_handle_deadline();
	/* If every hart sleeps, the clock jumps to the next timer. */
	icount_start_warp_timer();
	icount_handle_deadline();
}

static bool waits_for_host(void)
{
	return all_cpu_threads_idle() &&
	       (!cpu_can_run(first_cpu) ||
		qemu_clock_deadline_ns_all(QEMU_CLOCK_VIRTUAL, ~QEMU_TIMER_ATTR_EXTERNAL) < 0);
}

/* Runs at most @left instructions, and returns how many remain of the turn. */
static int64_t run_for(CPUState *cpu, int64_t left)
{
	int64_t before = icount_get_raw();
	int reason;

	gave_way = false;
	bql_unlock();
	icount_prepare_for_run(cpu, left);
	reason = tcg_cpu_exec(cpu);
	icount_process_data(cpu);
	bql_lock();

	if (reason == EXCP_DEBUG)
		cpu_handle_guest_debug(cpu);
	return gave_way || cpu->halted ? 0 : left - (icount_get_raw() - before);
}

void desc_take_turns(void)
{
	for (CPUState *cpu = first_cpu;; cpu = CPU_NEXT(cpu) ?: first_cpu) {
		for (int64_t left = TURN; left > 0;) {
			current_cpu = cpu;
			serve_host_and_timers();
			if (reset_is_due() || waits_for_host())
				qemu_cond_wait_bql(first_cpu->halt_cond);
			else if (cpu_can_run(cpu))
				left = run_for(cpu, left);
			else if (cpu_is_stopped(cpu) && !all_cpu_threads_idle())
				break; /* a debugger steps another hart */
		}
		meter_charge_hart(cpu);
	}
}
