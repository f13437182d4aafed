/* SPDX-License-Identifier: BSD-2-Clause */
/* What the harts need to work together: one lock over all of the Manager's tables, and revokes. */
#pragma once

#include "base.h"

#include <sbi/riscv_asm.h>

#define MAX_HARTS 8

struct hart {
	ulong last_enclave; /* the serial of the one whose regions it may hold */
	bool lost_regions; /* they were revoked since it last entered the enclave */
	ulong requests; /* what another hart is waiting for it to revoke */

	/* Linux's settings, put back at each exit from an enclave. */
	ulong delegated_exceptions, delegated_interrupts, senvcfg;
	bool has_senvcfg;
} __aligned(64);

extern struct hart harts[MAX_HARTS];

#ifdef __riscv
static inline ulong hart_id(void)
{
	return csr_read(CSR_MHARTID);
}
#else
ulong hart_id(void); /* tests on the host play each hart in turn */
#endif

int harts_init(void);

void manager_lock(void);
void manager_unlock(void);

/* Each argument has a bit for each hart. Returns when all have acknowledged. Hold the lock. */
void harts_revoke(ulong caching_regions, ulong caching_windows);
