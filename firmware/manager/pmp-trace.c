// SPDX-License-Identifier: BSD-2-Clause
/* Standard hardware records nothing, so the Manager tells what ePMP would have, in its own name. */
#include "hart.h"
#include "mode-switch.h"
#include "pmp.h"
#include "port.h"
#include "trace.h"

/* Shown as ePMP's entries are: regions in turn, and the one window last. */
#define WINDOW_ENTRY (EPMP_ENTRIES - 1)
static ulong loaded[MAX_HARTS][EPMP_WINDOW + 1];

/* By the low bits of mcause. */
static const u8 interrupts[16] = { [0 ... 3] = TRACE_CAUSE_SOFTWARE_INTERRUPT,
				   [4 ... 7] = TRACE_CAUSE_TIMER,
				   [8 ... 15] = TRACE_CAUSE_DEVICE_INTERRUPT };
static const u8 exceptions[16] = { [CAUSE_ILLEGAL_INSTRUCTION] = TRACE_CAUSE_ILLEGAL_INSTRUCTION,
				   [CAUSE_USER_ECALL] = TRACE_CAUSE_SYSTEM_CALL,
				   [12 ... 15] = TRACE_CAUSE_PAGE_FAULT };

SELDOM void emit_switch(struct thread *thread, enum crossing crossing, const struct shown *shown)
{
	struct trace_registers seen = { crossing == TO_LINUX, thread->enclave->id };
	ulong cause = csr_read(CSR_MCAUSE), pc = csr_read(CSR_MEPC);
	ulong mode = (csr_read(CSR_MSTATUS) & MSTATUS_MPP) >> MSTATUS_MPP_SHIFT;

	if (crossing == FROM_LINUX)
		return emit(mode, PRV_S, PRV_M, TRACE_CAUSE_SBI_CALL, 0, pc);
	if (crossing == REFUSED)
		return emit(mode, PRV_M, PRV_S, TRACE_CAUSE_MRET);
	if (crossing == FROM_ENCLAVE) {
		cause = ((long)cause < 0 ? interrupts : exceptions)[cause % 16];
		emit(mode, mode, PRV_M, cause ?: TRACE_CAUSE_OTHER, seen.enclave, pc);
		save_floats(&thread->registers);
	} else {
		emit(mode, PRV_M, mode, TRACE_CAUSE_MRET, seen.enclave, 0, pc);
	}
	if (crossing == TO_LINUX)
		copy_bytes(&seen.x[A0], shown->a, sizeof(shown->a));
	else
		copy_bytes(seen.x, &thread->registers, offsetof(struct registers, scratch));
	emit_filled(registers, seen);
}

static void emit_bytes(ulong pa, ulong size)
{
	struct trace_bytes event = { pa, MIN(size, sizeof(event.data)) };

	copy_bytes(event.data, (void *)pa, event.size);
	emit_filled(bytes, event);
}

SELDOM void emit_entry(ulong kind, const struct region *range)
{
	ulong turn = loaded[hart_id()][kind]++ % WINDOW_ENTRY;

	emit(epmp, kind == EPMP_WINDOW ? WINDOW_ENTRY : turn, kind, range->va, range->pa,
	     range->size, range->perms & MAY_ALL);
	if (kind == EPMP_WINDOW && range->perms & MAY_READ)
		emit_bytes(range->pa, range->size);
}

SELDOM void emit_revoke(ulong kind)
{
	ulong count = MIN(loaded[hart_id()][kind], kind == EPMP_WINDOW ? 1 : WINDOW_ENTRY);

	for (ulong i = 0; i < count; i++)
		emit(epmp, kind == EPMP_WINDOW ? WINDOW_ENTRY : i, EPMP_OFF);
	loaded[hart_id()][kind] = 0;
}

SELDOM void emit_refusal(bool retried, struct enclave *enclave, const struct access *access)
{
	struct region *region = retried ? NULL : regions_find(&enclave->regions, access->va);
	ulong reason = region ? TRACE_REASON_REMAPPED : TRACE_REASON_NO_REGION;

	if (region && region_pa(region, access->va) == access->pa)
		reason = TRACE_REASON_PERMISSION;
	emit_as(retried ? TRACE_CODE_miss : TRACE_CODE_deny, deny, PRV_U, enclave->id, access->va,
		access->pa, access->size, access->needs, csr_read(CSR_MEPC), reason);
}

/* An access of Linux's. */
SELDOM void emit_access(bool allowed, const struct access *access)
{
	if (!allowed)
		return emit(deny, PRV_S, 0, access->va, access->pa, access->size, access->needs,
			    csr_read(CSR_MEPC), TRACE_REASON_POOL_CLOSED);
	emit(touch, PRV_S, access->needs, access->va, access->pa, access->size);
	if (access->needs == MAY_WRITE)
		emit_bytes(access->pa, access->size);
}
