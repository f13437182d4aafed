// SPDX-License-Identifier: BSD-2-Clause
/*
 * The mode switch (C1). While an enclave runs, every trap comes here first. Linux then gets a
 * trap that looks like any process's, but with dummy registers, and asks us to return from it.
 */
#include "mode-switch.h"
#include "binding.h"
#include "hart.h"
#include "trace.h"

#include <sbi/riscv_encoding.h>
#include <sbi/sbi_hart.h>
#include <sbi/sbi_ipi.h>
#include <sbi/sbi_scratch.h>
#include <sbi/sbi_timer.h>

#define INTERRUPT(number) (1UL << 63 | (number))

/* mstatus is written whole in both directions, so no bit that Linux set reaches the enclave. */
#define STATUS_64_BIT (2UL << 32 | 2UL << 34)
#define STATUS_FLOATS_CLEAN (2UL << 13)
#define STATUS_FOR_ENCLAVE (STATUS_64_BIT | STATUS_FLOATS_CLEAN | PRV_U << MSTATUS_MPP_SHIFT)
#define STATUS_FOR_LINUX (STATUS_64_BIT | MSTATUS_SPIE | PRV_S << MSTATUS_MPP_SHIFT)

void mode_switch_init_hart(void)
{
	struct hart *hart = &harts[hart_id()];

	hart->delegated_exceptions = csr_read(CSR_MEDELEG);
	hart->delegated_interrupts = csr_read(CSR_MIDELEG);
	hart->has_senvcfg =
		sbi_hart_priv_version(sbi_scratch_thishart_ptr()) >= SBI_HART_PRIV_VER_1_12;
	csr_write(CSR_MTVEC, trap_from_linux);
}

static void __noreturn run(struct hart *hart, struct thread *thread)
{
	hart->lost_regions = false;
	enforce->enter(thread->enclave);
	csr_write(CSR_MEPC, thread->registers.pc);
	trace_switch(thread, TO_ENCLAVE, NULL);
	return_to_enclave(&thread->registers);
}

static void __noreturn enter_enclave(struct thread *thread)
{
	struct hart *hart = &harts[hart_id()];

	/* defence G1-one-enclave-at-a-time { */
	if (hart->last_enclave != thread->enclave->serial) {
		enforce->revoke_regions();
		__asm__ volatile("fence.i");
		hart->last_enclave = thread->enclave->serial;
	}
	/* } */

	csr_write(CSR_MEDELEG, 0);
	/* defence G4-delegation { */
	csr_write(CSR_MIDELEG, 0);
	/* } */
	if (hart->has_senvcfg)
		hart->senvcfg = csr_swap(CSR_SENVCFG, 0);

	csr_set(CSR_MSTATUS, MSTATUS_FS);
	restore_floats(&thread->registers);
	csr_write(CSR_MSTATUS, STATUS_FOR_ENCLAVE);
	run(hart, thread);
}

/* Does what the hardware would have done for a delegated trap, with the dummies. */
static void __noreturn leave_enclave(struct hart *hart, struct thread *thread, struct shown *shown)
{
	if (enforce->leave)
		enforce->leave(thread->enclave);
	scrub_floats();
	if (hart->has_senvcfg)
		csr_write(CSR_SENVCFG, hart->senvcfg);
	csr_write(CSR_MEDELEG, hart->delegated_exceptions);
	csr_write(CSR_MIDELEG, hart->delegated_interrupts);

	csr_write(CSR_SEPC, DESC_DUMMY_PC);
	csr_write(CSR_SCAUSE, shown->cause);
	csr_write(CSR_STVAL, page_of(shown->address));
	csr_write(CSR_MEPC, csr_read(CSR_STVEC) & ~3UL);
	csr_write(CSR_MSTATUS, STATUS_FOR_LINUX);
	trace_switch(thread, TO_LINUX, shown);
	/* Only now: the thread has stopped, so from here on another hart may destroy it. */
	manager_unlock();
	trap_to_linux(shown, &thread->registers);
}

HOT_PATH struct sbi_answer linux_resumes(ulong thread_id, ulong pc, ulong a0)
{
	struct sbi_answer refusal = { DESC_INVALID };
	struct thread *thread;

	manager_lock();
	thread = thread_by_id(thread_id);
	if (thread) {
		trace_switch(thread, FROM_LINUX, NULL);
		refusal.error = thread_take_answer(thread, pc, a0);
		refusal.value = thread->enclave->violation;
	}
	if (refusal.error) {
		if (thread)
			trace_switch(thread, REFUSED, NULL);
		manager_unlock();
		return refusal;
	}
	thread->state = THREAD_RUNNING;
	manager_unlock();
	enter_enclave(thread);
}

/* Returns true if the access may be tried again. */
static bool refill_region(struct hart *hart, struct enclave *enclave, ulong va)
{
	struct access access = { .va = va };
	enum verdict verdict = REMAPPED;
	struct region entry;

	/* The table changed while we waited for the lock, so the fault is old news. */
	if (hart->lost_regions)
		return true;

	if (enforce->stopped_access(&access))
		verdict = binding_check(&enclave->regions, &access, &entry);
	if (verdict == BOUND) {
		enforce->allow_region(&entry);
		enclave->harts_caching_regions |= 1UL << hart_id();
	} else if (verdict == REMAPPED) {
		enclave_kill(enclave, DESC_VIOLATION_REMAPPED);
	}
	return verdict == BOUND;
}

static void save_floats_if_changed(struct thread *thread)
{
	if ((csr_read(CSR_MSTATUS) & MSTATUS_FS) == MSTATUS_FS)
		save_floats(&thread->registers);
}

/* Both return true if the thread goes straight on, and Linux hears nothing. */
static bool handle_call(struct thread *thread, struct shown *shown)
{
	save_floats_if_changed(thread);
	switch (syscall_begin(thread, shown)) {
	case FORWARD:
		if (thread->state != THREAD_EXITED)
			thread->state = THREAD_IN_CALL;
		return false;
	case NEEDS_PAGE:
		shown->cause = CAUSE_STORE_PAGE_FAULT;
		shown->address = thread->fault_address;
		thread->state = THREAD_STOPPED;
		return false;
	default:
		return true;
	}
}

static bool handle_other_trap(struct hart *hart, struct thread *thread, struct shown *shown)
{
	ulong tval = csr_read(CSR_MTVAL);

	if (enforce->true_cause)
		shown->cause = enforce->true_cause(shown->cause, tval);
	switch (shown->cause) {
	case CAUSE_FETCH_ACCESS:
	case CAUSE_LOAD_ACCESS:
	case CAUSE_STORE_ACCESS:
		if (refill_region(hart, thread->enclave, tval))
			return true;
		__attribute__((fallthrough));
	case CAUSE_FETCH_PAGE_FAULT:
	case CAUSE_LOAD_PAGE_FAULT:
	case CAUSE_STORE_PAGE_FAULT:
	case CAUSE_MISALIGNED_LOAD:
	case CAUSE_MISALIGNED_STORE:
		/* For other causes tval holds the pc or the instruction, and stays here. */
		shown->address = thread->fault_address = tval;
	}
	save_floats_if_changed(thread);
	thread->state = THREAD_STOPPED;
	return false;
}

/* The firmware's own interrupts. If one is meant for Linux, that one follows at once. */
static bool serve_own_interrupt(ulong cause)
{
	if (cause == INTERRUPT(IRQ_M_SOFT))
		sbi_ipi_process();
	else if (cause == INTERRUPT(IRQ_M_TIMER))
		sbi_timer_process();
	else
		return false;
	return true;
}

HOT_PATH void enclave_trapped(struct thread *thread)
{
	struct hart *hart = &harts[hart_id()];
	const ulong cause = csr_read(CSR_MCAUSE);
	struct shown shown = { .cause = cause };
	bool goes_on = false;

	thread->registers.pc = csr_read(CSR_MEPC);
	trace_switch(thread, FROM_ENCLAVE, NULL);
	if (cause & INTERRUPT(0) && serve_own_interrupt(cause))
		run(hart, thread);

	manager_lock();
	if (!thread->enclave->violation)
		goes_on = likely(cause == CAUSE_USER_ECALL) ?
				  handle_call(thread, &shown) :
				  handle_other_trap(hart, thread, &shown);
	/* Linux is shown an idle interrupt, and learns the violation when it tries to resume. */
	if (thread->enclave->violation) {
		shown.cause = INTERRUPT(IRQ_S_SOFT);
		thread->state = THREAD_STOPPED;
	}
	if (!goes_on)
		leave_enclave(hart, thread, &shown);
	manager_unlock();
	run(hart, thread);
}
