/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * How a lab's program tells the grader a result. The hardware records an enclave's true registers
 * at every trap, so values left in them for a system call reach the trace, and Linux can neither
 * see nor forge them. getppid() takes no arguments and changes nothing.
 */
#ifndef REPORT_H
#define REPORT_H

#include <sys/syscall.h>

/* @topic is one letter. */
static inline void report(char topic, unsigned long first, unsigned long second)
{
	register unsigned long a0 __asm__("a0") = topic;
	register unsigned long a1 __asm__("a1") = first;
	register unsigned long a2 __asm__("a2") = second;
	register unsigned long a7 __asm__("a7") = SYS_getppid;

	__asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
}

#endif
