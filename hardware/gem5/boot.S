/* SPDX-License-Identifier: BSD-2-Clause */
/* The board's boot ROM. gem5 sets a1 to the device tree; OpenSBI wants to be told the rest. */
#define FIRMWARE 0x80000000
#define KERNEL 0x80200000

	.globl _start
_start:
	csrr	a0, mhartid
	lla	a2, next_stage
	li	t0, FIRMWARE
	jr	t0

/* OpenSBI's struct fw_dynamic_info: "OSBI", version 2, then Linux in S-mode, from hart 0. */
	.align 3
next_stage:
	.dword	0x4942534f, 2, KERNEL, 1, 0, 0
