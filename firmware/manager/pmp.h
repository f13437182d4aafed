/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * The back end for standard hardware, which does in software what ePMP does:
 *
 *   the guard    one range of standard PMP, open only while the hart runs an enclave
 *   regions      a page table of the Manager's own for each hart, filled as the enclave faults
 *   windows      never open: the Manager makes each access for Linux, or a whole copy
 */
#pragma once

#include "enforce.h"

#include <desc/epmp.h>

extern const struct enforcement pmp_enforcement;

/* In platform.c: sets all of this hart's PMP. */
struct sbi_scratch;
int __wrap_sbi_hart_pmp_configure(struct sbi_scratch *scratch);

/* pmp-tables.c */
void tables_init(ulong hart_count);
ulong tables_satp(void);
void tables_clear(void);
/* Maps the page of @access, and the rest of @region near it as far as Linux's table agrees. */
void tables_fill(const struct region *region, const struct access *access, ulong linux_satp);
/* Sets access->pa to where Linux's table leads. False if that would be a page fault. */
bool linux_translates(ulong satp, struct access *access);

/* pmp-windows.c */
void pmp_windows_init(void);
void pmp_allow_window(const struct region *part);
void pmp_revoke_windows(void);
long pmp_copy(struct enclave *enclave, ulong va, ulong pa, ulong size, bool to_enclave);

/* pmp-trace.c: the events that ePMP would record. Call them through if_tracing(). */
void emit_entry(ulong kind, const struct region *range);
void emit_revoke(ulong kind);
void emit_refusal(bool retried, struct enclave *enclave, const struct access *access);
void emit_access(bool allowed, const struct access *access);
