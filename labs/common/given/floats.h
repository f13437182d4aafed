/* SPDX-License-Identifier: GPL-2.0-only */
/* The kernel is built without floating point, and runs with it switched off. */
#ifndef FLOATS_H
#define FLOATS_H

#include <asm/csr.h>

/* Runs assembly that uses floating-point registers. The rest is as for asm(). */
#define ASM_WITH_FLOATS(code, ...)                                                                 \
	do {                                                                                       \
		unsigned long status = csr_read_set(CSR_STATUS, SR_FS_DIRTY);                      \
                                                                                                   \
		asm volatile(".option push\n.option arch, +d\n" code "\n.option pop" __VA_ARGS__); \
		csr_write(CSR_STATUS, status);                                                     \
	} while (0)

#endif
