// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Ends the machine at a time of the guest's clock, and says where each hart was. No guest can turn
 * it off, and in a deterministic run it comes at the same instruction on any host.
 */
#include "qemu/osdep.h"
#include "desc.h"
#include "qemu/timer.h"

/* backend/src/machine/qemu.ts knows it. */
#define OUT_OF_TIME 3

static void expire(void *opaque)
{
	CPUState *cpu;

	CPU_FOREACH(cpu) {
		CPURISCVState *env = cpu_env(cpu);

		fprintf(stderr, "hart %d was in %c-mode (pc=0x%" PRIx64 ", ra=0x%" PRIx64 ")%s",
			cpu->cpu_index, "US?M"[env->priv], env -> pc, env -> gpr[1],
			CPU_NEXT(cpu) ? ", and " : ".\n");
	}
	exit(OUT_OF_TIME);
}

void time_limit_set(int64_t nanoseconds)
{
	timer_mod(timer_new_ns(QEMU_CLOCK_VIRTUAL, expire, NULL), nanoseconds);
}
