/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * The ways into and out of M-mode (C1). mtvec is trap_from_enclave while a hart runs an enclave,
 * and trap_from_linux at all other times. OpenSBI keeps each hart's stack just below the address
 * in mscratch.
 */
#include "registers.h"

#include <desc/sbi.h>
#include <sbi/riscv_encoding.h>
#include <sbi/sbi_scratch.h>

#define ALL_BUT_SP 1,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
#define ALL 0,2,ALL_BUT_SP
#define ALL_BUT_ARGUMENTS 1,2,3,4,5,6,7,8,9,18,19,20,21,22,23,24,25,26,27,28,29,30,31
#define TEMPORARIES t0,t1,t2,t3,t4,t5,t6,a2,a3,a4,a5,a6,a7

	.text
	.align 2
	.globl trap_from_enclave
trap_from_enclave:
	csrrw	sp, mscratch, sp	/* sp = the thread */
	.irp	n, ALL_BUT_SP
	sd	x\n, SAVED_X(\n)(sp)
	.endr
	mv	a0, sp
	ld	sp, SAVED_SCRATCH(a0)
	csrrw	t0, mscratch, sp
	sd	t0, SAVED_X(2)(a0)
	lla	t0, trap_from_linux
	csrw	mtvec, t0
	tail	enclave_trapped

/* a0 = the thread's registers */
	.globl return_to_enclave
return_to_enclave:
	lla	t0, trap_from_enclave
	csrw	mtvec, t0
	csrrw	t0, mscratch, a0
	sd	t0, SAVED_SCRATCH(a0)
	mv	sp, a0
	.irp	n, ALL_BUT_SP
	ld	x\n, SAVED_X(\n)(sp)
	.endr
	ld	sp, SAVED_X(2)(sp)
	mret

/* a0 = what Linux is shown, a1 = the thread's registers */
	.globl trap_to_linux
trap_to_linux:
	/* defence G2-integer-registers { */
	mv	t0, a0
	.irp	n, 0,1,2,3,4,5,6,7
	ld	a\n, 8 * \n(t0)
	.endr
	.irp	n, ALL_BUT_ARGUMENTS
	li	x\n, 0
	.endr
	/* } */
	mret

/* Resuming is half of every mode switch, so it skips OpenSBI's handler and saves next to nothing. */
	.align 2
	.globl trap_from_linux
trap_from_linux:
	bnez	a6, to_opensbi		/* DESC_RESUME is function 0 */
	csrr	a6, mcause
	addi	a6, a6, -CAUSE_SUPERVISOR_ECALL
	bnez	a6, 1f
	li	a6, DESC_EXTENSION
	beq	a6, a7, resume
1:	li	a6, 0
to_opensbi:
	j	_trap_handler

/*
 * The linker's --wrap puts this in the place of OpenSBI's handler, which needs no patch. OpenSBI
 * calls it with a stack that is 8 bytes off the alignment that compiled code relies on.
 */
	.globl __wrap_sbi_trap_handler
__wrap_sbi_trap_handler:
	andi	sp, sp, -16
	tail	linux_trapped

resume:
	mv	t0, sp
	csrr	sp, mscratch
	addi	sp, sp, -16
	sd	t0, 0(sp)
	sd	ra, 8(sp)
	call	linux_resumes
	/* Refused, with the error in a0 and its value in a1. */
	ld	ra, 8(sp)
	ld	sp, 0(sp)
	csrr	t0, mepc
	addi	t0, t0, 4
	csrw	mepc, t0
	.irp	register, TEMPORARIES
	li	\register, 0
	.endr
	mret

/* The Manager's C code is built without floating point, so these registers stay as they are. */
	.option	arch, +d

	.globl save_floats
save_floats:
	.irp	n, ALL
	fsd	f\n, SAVED_F(\n)(a0)
	.endr
	frcsr	t0
	sd	t0, SAVED_FCSR(a0)
	ret

	.globl restore_floats
restore_floats:
	.irp	n, ALL
	fld	f\n, SAVED_F(\n)(a0)
	.endr
	/* defence G4-rounding-mode { */
	ld	t0, SAVED_FCSR(a0)
	fscsr	t0
	/* } */
	ret

	.globl scrub_floats
scrub_floats:
	/* defence G2-float-registers { */
	.irp	n, ALL
	fmv.d.x	f\n, zero
	.endr
	fscsr	zero
	/* } */
	ret
