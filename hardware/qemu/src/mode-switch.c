// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Enclave mode, and the record of mode switches. Enclave mode is U-mode with a TLB of its own, so
 * entering and leaving it flushes nothing, and a plain sret finds none of its translations.
 */
#include "qemu/osdep.h"
#include "desc.h"

static int cause_of(bool interrupt, int code)
{
	if (interrupt) {
		switch (code) {
		case IRQ_S_TIMER:
		case IRQ_M_TIMER:
			return TRACE_CAUSE_TIMER;
		case IRQ_S_SOFT:
		case IRQ_M_SOFT:
			return TRACE_CAUSE_SOFTWARE_INTERRUPT;
		default:
			return TRACE_CAUSE_DEVICE_INTERRUPT;
		}
	}
	switch (code) {
	case RISCV_EXCP_U_ECALL:
		return TRACE_CAUSE_SYSTEM_CALL;
	case RISCV_EXCP_S_ECALL:
		return TRACE_CAUSE_SBI_CALL;
	case RISCV_EXCP_INST_PAGE_FAULT:
	case RISCV_EXCP_LOAD_PAGE_FAULT:
	case RISCV_EXCP_STORE_PAGE_FAULT:
		return TRACE_CAUSE_PAGE_FAULT;
	case RISCV_EXCP_INST_ACCESS_FAULT:
	case RISCV_EXCP_LOAD_ACCESS_FAULT:
	case RISCV_EXCP_STORE_AMO_ACCESS_FAULT:
		return TRACE_CAUSE_ACCESS_FAULT;
	case RISCV_EXCP_ILLEGAL_INST:
		return TRACE_CAUSE_ILLEGAL_INSTRUCTION;
	case RISCV_EXCP_BREAKPOINT:
		return TRACE_CAUSE_BREAKPOINT;
	default:
		return TRACE_CAUSE_OTHER;
	}
}

static void record_registers(CPURISCVState *env, int owner, uint64_t enclave)
{
	struct trace_registers registers;

	if (!desc.tracing)
		return;
	registers.owner = owner;
	registers.enclave = enclave;
	memcpy(registers.x, env->gpr, sizeof(registers.x));
	memcpy(registers.f, env->fpr, sizeof(registers.f));
	registers.fcsr = env->frm << FSR_RD_SHIFT | riscv_cpu_get_fflags(env);
	trace_hardware(env, registers, registers);
}

void desc_trap_taken(CPURISCVState *env, int from, vaddr pc, bool interrupt, int code)
{
	struct hart *hart = hart_of(env);
	uint64_t enclave = env->desc_enclave;

	env->desc_enclave = 0;
	meter_charge(env, from);
	evidence_flush_touches(env);
	if (from != env->priv)
		trace_hardware(
			env, mode,
			{ from, env->priv, cause_of(interrupt, code), enclave, pc, env->pc });

	/* A trap that is delegated past M-mode shows Linux the enclave's true registers. */
	if (enclave)
		record_registers(env, env->priv == PRV_M ? TRACE_OWNER_ENCLAVE : TRACE_OWNER_LINUX,
				 enclave);
	if (from != PRV_M)
		hart->enclave_left = enclave;

	hart->refusal.pc = pc;
	if (env->priv != PRV_M || from == PRV_M)
		evidence_settle_refusal(env, false);
}

void desc_trap_returned(CPURISCVState *env, int from, vaddr target)
{
	struct hart *hart = hart_of(env);
	uint64_t enclave = 0;

	meter_charge(env, from);
	evidence_flush_touches(env);
	if (from == env->priv)
		return;

	if (from == PRV_M) {
		env->desc_enclave = env->priv == PRV_U ? hart->enclave_to_enter : 0;
		enclave = env->desc_enclave ?: hart->enclave_left;
		hart->enclave_to_enter = hart->enclave_left = 0;
	}
	evidence_settle_refusal(env, target == hart->refusal.pc &&
					     env->priv == hart->refusal.mode &&
					     env->desc_enclave == hart->refusal.enclave);
	trace_hardware(env, mode,
		       { from, env->priv, from == PRV_M ? TRACE_CAUSE_MRET : TRACE_CAUSE_SRET,
			 enclave, env->pc, target });
	if (enclave)
		record_registers(env, env->desc_enclave ? TRACE_OWNER_ENCLAVE : TRACE_OWNER_LINUX,
				 enclave);
}
