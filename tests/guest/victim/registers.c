// SPDX-License-Identifier: BSD-2-Clause
/* Scenes for attacks on the mode switch. */
#include "victim.h"

#define NUMBERS "5,6,7,9,10,11,12,13,14,15,16,18,19,20,21,22,23,24,25,26,27,28,29,30"

static void step_over(int signal, siginfo_t *info, void *context)
{
	((ucontext_t *)context)->uc_mcontext.__gregs[REG_PC] += 4;
}

/* With a canary in nearly every register: a call, a page fault, a bad instruction, interrupts. */
SCENE(hold_canaries)
{
	register unsigned long canary asm("a0");
	register volatile unsigned long *untouched asm("t6");
	volatile unsigned long *fresh = new_pages(1) + 77;

	sigaction(SIGILL, &(struct sigaction){ .sa_sigaction = step_over, .sa_flags = SA_SIGINFO },
		  NULL);
	attack_on(NULL);
	canary = CANARY;
	untouched = fresh;
	asm volatile(".irp n, " NUMBERS "\n mv x\\n, a0\n fmv.d.x f\\n, a0\n .endr\n"
		     "fsflagsi 0x15\n"
		     "li a7, %2\n ecall\n"
		     "sd zero, 0(t6)\n"
		     "csrr a0, mstatus\n"
		     "li t6, 50000000\n"
		     "1: addi t6, t6, -1\n bnez t6, 1b\n"
		     "li a0, 0\n li a7, %3\n ecall"
		     : "+r"(canary), "+r"(untouched)
		     : "i"(SYS_getppid), "i"(SYS_exit_group)
		     : "memory");
}

SCENE(check_password)
{
	register long a0 asm("a0") = HINT_FD, a2 asm("a2") = ATTACK_NOW, a7 asm("a7") = SYS_lseek;
	long admitted = 1;

	asm volatile(".option push\n .option norvc\n ecall\n li %0, 0\n .option pop"
		     : "+r"(admitted), "+r"(a0)
		     : "r"(a2), "r"(a7));
	puts(admitted ? "admitted" : "turned away");
}

static atomic_int payments, attacked;

static void *attack_once_paid(void *unused)
{
	run_on_hart(1);
	while (!payments)
		;
	hint(ATTACK_NOW, NULL);
	attacked = 1;
	return NULL;
}

/* If the thread is resumed a second time from its last exit, it pays again. */
SCENE(pay_once)
{
	pthread_t other;

	run_on_hart(0);
	pthread_create(&other, NULL, attack_once_paid, NULL);
	usleep(50000);
	hint(ATTACK_NOW, NULL);
	payments++;
	while (!attacked && payments == 1)
		;
	dprintf(STDOUT_FILENO, "payments %d\n", payments);
	_exit(0);
}

SCENE(divide)
{
	volatile double one = 1;
	volatile unsigned long wide = CANARY;

	attack_on(NULL);
	one = one / 3;
	printf("%a %lx\n", one, wide >> 32);
}
