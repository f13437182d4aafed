/* SPDX-License-Identifier: BSD-2-Clause */
/* Boots in M-mode, and runs one instruction at a time in a lower mode. */
	.section .text.start
	.globl _start
_start:
	csrr	t0, mhartid
	beqz	t0, 2f
1:	wfi
	j	1b
2:
	lla	sp, stack_top
	lla	t0, trapped
	csrw	mtvec, t0
	call	main

/* attempt(address, code, a2): returns the cause of the next trap. mstatus is set already. */
	.globl attempt
attempt:
	csrw	mepc, a1
	mret

	.align 2
trapped:
	csrr	a0, mcause
	ret

.macro probe name, instruction:vararg
	.globl \name
\name:	\instruction
	ecall
.endm

	probe load1, lb t0, 0(a0)
	probe load8, ld t0, 0(a0)
	probe store1, sb zero, 0(a0)
	probe store8, sd zero, 0(a0)
	probe atomic8, amoadd.d t0, zero, (a0)
	probe reserve8, lr.d t0, (a0)
	probe jump, jr a0
	probe write_guard, csrw 0x7c1, zero
	probe write_entry, csrw 0x7c5, zero

/* From S-mode: goes on in U-mode at a2, as Linux would by a plain sret. */
	.globl by_sret
by_sret:
	csrw	sepc, a2
	sret

	.data
	.align 4
	.space 8192
stack_top:
