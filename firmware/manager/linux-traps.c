// SPDX-License-Identifier: BSD-2-Clause
/*
 * Looks at each trap from Linux before OpenSBI does. The firmware can reach all memory, so it
 * must not be talked into doing so for Linux (G11). opensbi.config leaves out every extension
 * that Linux does not need; what remains is checked here.
 */
#include "linux-traps.h"
#include "hart.h"
#include "pool.h"
#include "window.h"

#include <sbi/sbi_ecall.h>
#include <sbi/sbi_ecall_interface.h>
#include <sbi/sbi_trap.h>

static bool is_safe_sbi_call(const struct sbi_trap_regs *regs)
{
	/* defence G11-console { */
	if (regs->a7 == SBI_EXT_DBCN && regs->a6 != SBI_EXT_DBCN_CONSOLE_WRITE_BYTE)
		return is_ordinary_memory(regs->a1, regs->a0);
	/* } */

	/* A hart that stopped would never acknowledge a revoke, and would wake without our vector.
	 */
	if (regs->a7 == SBI_EXT_HSM)
		return regs->a6 == SBI_EXT_HSM_HART_START ||
		       regs->a6 == SBI_EXT_HSM_HART_GET_STATUS;
	return true;
}

static bool refill(ulong va)
{
	struct access access = { .va = va };
	bool allowed;

	if (!enforce->stopped_access(&access))
		return false;
	manager_lock();
	allowed = window_refill(&access);
	manager_unlock();
	return allowed;
}

/* OpenSBI's own handler. */
struct sbi_trap_context *__real_sbi_trap_handler(struct sbi_trap_context *context);

/* Called by trap.S. */
struct sbi_trap_context *linux_trapped(struct sbi_trap_context *context)
{
	struct sbi_trap_regs *regs = &context->regs;

	if (!enforce || sbi_mstatus_prev_mode(regs->mstatus) == PRV_M)
		return __real_sbi_trap_handler(context);

	switch (context->trap.cause) {
	case CAUSE_LOAD_ACCESS:
	case CAUSE_STORE_ACCESS:
		/* Without ePMP, OpenSBI decodes it for pmp-windows.c. */
		if (enforce->call)
			break;
		if (!refill(context->trap.tval))
			sbi_trap_redirect(regs, &context->trap);
		return context;
	case CAUSE_SUPERVISOR_ECALL:
		if (is_safe_sbi_call(regs))
			break;
		regs->a0 = SBI_ERR_DENIED;
		regs->mepc += 4;
		return context;
	}
	return __real_sbi_trap_handler(context);
}

static int handle_call(ulong extension, ulong function, struct sbi_trap_regs *regs,
		       struct sbi_ecall_return *out)
{
	const ulong arguments[] = { regs->a0, regs->a1, regs->a2, regs->a3, regs->a4, regs->a5 };
	long result;

	manager_lock();
	result = manager_call(function, arguments, &out->value);
	manager_unlock();
	if (result >= 0)
		out->value = result;
	return MIN(result, 0);
}

int linux_traps_init(void)
{
	static struct sbi_ecall_extension extension = {
		.name = "desc",
		.extid_start = DESC_EXTENSION,
		.extid_end = DESC_EXTENSION,
		.handle = handle_call,
	};

	return sbi_ecall_register_extension(&extension);
}
