// SPDX-License-Identifier: BSD-2-Clause
/* Standard hardware records nothing, so the Manager tells what ePMP would have, in its own name. */
#include "hart.h"
#include "mode-switch.h"
#include "pmp.h"
#include "pool.h"
#include "port.h"
#include "trace.h"

#include <sbi/sbi_scratch.h>

/* Shown as ePMP's entries are: regions in turn, and the one window last. */
#define REGION_ENTRIES (EPMP_ENTRIES - 1)
static ulong loaded[MAX_HARTS][EPMP_WINDOW + 1];

static const u8 interrupts[16] = { [0 ... 3] = TRACE_CAUSE_SOFTWARE_INTERRUPT,
				   [4 ... 7] = TRACE_CAUSE_TIMER,
				   [8 ... 15] = TRACE_CAUSE_DEVICE_INTERRUPT };
static const u8 exceptions[16] = { [CAUSE_ILLEGAL_INSTRUCTION] = TRACE_CAUSE_ILLEGAL_INSTRUCTION,
				   [CAUSE_BREAKPOINT] = TRACE_CAUSE_BREAKPOINT,
				   [CAUSE_USER_ECALL] = TRACE_CAUSE_SYSTEM_CALL,
				   [CAUSE_FETCH_PAGE_FAULT... 15] = TRACE_CAUSE_PAGE_FAULT };

static void emit_mode(struct trace_mode event)
{
	port_emit(mode, event);
}

SELDOM void emit_board(void)
{
	struct trace_machine event = { TRACE_VERSION, sbi_scratch_last_hartindex() + 1,
				       EPMP_ENTRIES, memory_map.pool_start,
				       memory_map.pool_end - memory_map.pool_start };

	port_emit(machine, event);
}

/* Linux runs next. */
SELDOM void emit_guard(void)
{
	struct trace_guard event = { memory_map.pool_start,
				     memory_map.pool_end - memory_map.pool_start };

	port_emit(guard, event);
	emit_mode((struct trace_mode){ PRV_M, PRV_S, TRACE_CAUSE_MRET });
}

SELDOM void emit_switch(struct thread *thread, enum crossing crossing, const struct shown *shown)
{
	struct trace_registers seen = { crossing == TO_LINUX, thread->enclave->id };
	ulong cause = csr_read(CSR_MCAUSE), id = seen.enclave, pc = csr_read(CSR_MEPC);
	ulong from = (csr_read(CSR_MSTATUS) & MSTATUS_MPP) >> MSTATUS_MPP_SHIFT;

	if (crossing == FROM_LINUX)
		return emit_mode((struct trace_mode){ PRV_S, PRV_M, TRACE_CAUSE_SBI_CALL, 0, pc });
	if (crossing == REFUSED)
		return emit_mode((struct trace_mode){ PRV_M, PRV_S, TRACE_CAUSE_MRET });
	if (crossing == FROM_ENCLAVE) {
		cause = ((long)cause < 0 ? interrupts : exceptions)[cause % 16] ?:
										  TRACE_CAUSE_OTHER;
		emit_mode((struct trace_mode){ from, PRV_M, cause, id, pc });
		save_floats(&thread->registers);
	} else {
		emit_mode((struct trace_mode){ PRV_M, from, TRACE_CAUSE_MRET, id, 0, pc });
	}
	if (crossing == TO_LINUX)
		copy_bytes(&seen.x[A0], shown->a, sizeof(shown->a));
	else
		copy_bytes(seen.x, &thread->registers, offsetof(struct registers, scratch));
	port_emit(registers, seen);
}

static void emit_bytes(ulong pa, ulong size)
{
	struct trace_bytes event = { pa, MIN(size, sizeof(event.data)) };

	copy_bytes(event.data, (void *)pa, event.size);
	port_emit(bytes, event);
}

SELDOM void emit_entry(ulong kind, const struct region *range)
{
	ulong count = loaded[hart_id()][kind]++;
	struct trace_epmp event = { kind == EPMP_WINDOW ? REGION_ENTRIES : count % REGION_ENTRIES,
				    kind,
				    range->va,
				    range->pa,
				    range->size,
				    range->perms & MAY_ALL };

	port_emit(epmp, event);
	if (kind == EPMP_WINDOW && range->perms & MAY_READ)
		emit_bytes(range->pa, range->size);
}

SELDOM void emit_revoke(ulong kind)
{
	ulong count = MIN(loaded[hart_id()][kind], kind == EPMP_WINDOW ? 1 : REGION_ENTRIES);

	for (ulong i = 0; i < count; i++) {
		struct trace_epmp event = { kind == EPMP_WINDOW ? REGION_ENTRIES : i, EPMP_OFF };

		port_emit(epmp, event);
	}
	loaded[hart_id()][kind] = 0;
}

/* Of Linux's access, if there is no @enclave. */
SELDOM void emit_refusal(bool retried, struct enclave *enclave, const struct access *access)
{
	struct region *region =
		enclave && !retried ? regions_find(&enclave->regions, access->va) : NULL;
	struct trace_deny event = { enclave ? PRV_U : PRV_S,
				    enclave ? enclave->id : 0,
				    access->va,
				    access->pa,
				    access->size,
				    access->needs,
				    csr_read(CSR_MEPC),
				    enclave ? TRACE_REASON_NO_REGION : TRACE_REASON_POOL_CLOSED };

	if (region)
		event.reason = region_pa(region, access->va) == access->pa ?
				       TRACE_REASON_PERMISSION :
				       TRACE_REASON_REMAPPED;
	port_send(retried ? TRACE_CODE_miss : TRACE_CODE_deny, &event, sizeof(event));
}

SELDOM void emit_touch(const struct access *access)
{
	struct trace_touch event = { PRV_S, access->needs, access->va, access->pa, access->size };

	port_emit(touch, event);
	if (access->needs == MAY_WRITE)
		emit_bytes(access->pa, access->size);
}
