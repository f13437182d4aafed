// SPDX-License-Identifier: GPL-2.0-or-later
/* The record of what ePMP refused, and of what it let Linux touch in the pool. */
#include "qemu/osdep.h"
#include "desc.h"
#include "exec/cpu-common.h"

/*
 * Entries only cache the Manager's tables, so a refusal may yet be refilled. It is held until
 * the hart leaves M-mode: back to the same instruction makes it a miss, and all else a denial.
 */
void evidence_refusal(CPURISCVState *env, const struct trace_deny *refusal)
{
	struct hart *hart = hart_of(env);

	evidence_settle_refusal(env, false);
	hart->refused = true;
	hart->refusal = *refusal;
	hart->refusal.enclave = env->desc_enclave;
}

void evidence_settle_refusal(CPURISCVState *env, bool retried)
{
	struct hart *hart = hart_of(env);

	QEMU_BUILD_BUG_ON(sizeof(struct trace_miss) != sizeof(struct trace_deny));
	if (hart->refused && desc.tracing)
		trace_record(env, TRACE_SOURCE_HARDWARE,
			     retried ? TRACE_CODE_miss : TRACE_CODE_deny, &hart->refusal,
			     sizeof(hart->refusal));
	hart->refused = false;
}

/* The first of the bytes that Linux may read, or has written. */
void evidence_bytes(CPURISCVState *env, uint64_t pa, uint64_t size)
{
	struct trace_bytes bytes = { pa, MIN(size, sizeof(bytes.data)) };

	if (!desc.tracing || !range_holds(desc.pool, pa, bytes.size))
		return;
	cpu_physical_memory_read(pa, bytes.data, bytes.size);
	trace_hardware(env, bytes, bytes);
}

static void flush_touch(CPURISCVState *env, struct trace_touch *touch)
{
	if (touch->size)
		trace_hardware(env, touch, *touch);
	if (touch->size && touch->access == EPMP_WRITE)
		evidence_bytes(env, touch->pa, touch->size);
	touch->size = 0;
}

/* A copy touches its bytes in order, so it sums up to one range. */
void evidence_touch(CPURISCVState *env, const struct trace_touch *touch)
{
	struct trace_touch *sum = &hart_of(env)->touched[touch->access == EPMP_WRITE];
	uint64_t offset = touch->pa - sum->pa;

	if (sum->size && sum->mode == touch->mode && sum->access == touch->access &&
	    offset <= sum->size && offset == touch->va - sum->va) {
		sum->size = MAX(sum->size, offset + touch->size);
		return;
	}
	flush_touch(env, sum);
	*sum = *touch;
}

void evidence_flush_touches(CPURISCVState *env)
{
	flush_touch(env, &hart_of(env)->touched[0]);
	flush_touch(env, &hart_of(env)->touched[1]);
}
