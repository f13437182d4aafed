/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * ePMP as M-mode sees it: the CSRs that DESC adds to each hart. docs/hardware.md has the rules.
 * The numbers are from the range that RISC-V leaves for custom M-mode registers.
 */
#ifndef DESC_EPMP_H
#define DESC_EPMP_H

#define EPMP_ENTRIES 32

/* The guard: the physical range that is closed to S-mode and U-mode. Writing the size sets it. */
#define CSR_EPMP_GUARD_BASE 0x7c0
#define CSR_EPMP_GUARD_SIZE 0x7c1

/* Write an entry's bases and size, then its configuration, which stores all four at once. */
#define CSR_EPMP_VA 0x7c2
#define CSR_EPMP_PA 0x7c3
#define CSR_EPMP_SIZE 0x7c4
#define CSR_EPMP_CONFIG 0x7c5

/* Write a kind: its entries go off, and the translations that they ever allowed are dropped. */
#define CSR_EPMP_REVOKE 0x7c6

/* Write an enclave's id: the next mret, if it goes to U-mode, runs that enclave until a trap. */
#define CSR_EPMP_ENTER 0x7c7

/* The physical address of the access that ePMP just refused, or EPMP_NO_FAULT. */
#define CSR_EPMP_FAULT 0x7c8
#define EPMP_NO_FAULT (~0UL)

/* That access's size in bytes, and which one of the three permissions it needed. */
#define CSR_EPMP_FAULT_SIZE 0x7c9
#define CSR_EPMP_FAULT_NEEDS 0x7ca

#define EPMP_READ 1
#define EPMP_WRITE 2
#define EPMP_EXECUTE 4

#define EPMP_OFF 0
#define EPMP_REGION 1 /* for the enclave: binds virtual to physical addresses */
#define EPMP_WINDOW 2 /* for everyone else: a hole in the guard */

#define EPMP_CONFIG(index, kind, perms) ((index) << 8 | (kind) << 4 | (perms))
#define EPMP_CONFIG_INDEX(config) ((config) >> 8 & (EPMP_ENTRIES - 1))
#define EPMP_CONFIG_KIND(config) ((config) >> 4 & 3)
#define EPMP_CONFIG_PERMS(config) (7 & (config))

#endif
