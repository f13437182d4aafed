// SPDX-License-Identifier: BSD-2-Clause
/* Scenes on registers, results, threads and signals. */
#include "restless.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/ioctl.h>

#define HELD "5,6,7,11,12,13,14,15,16,28,29,30,31"

__thread sigjmp_buf *on_fault;

/* Each instruction after the call counts, and each register must come back. */
void hold_registers(void)
{
	unsigned long steps = 0, changed = 0, spins = rand() % 8 ? 1 : 20000;

	asm volatile(
		".option push\n .option norvc\n"
		".irp n, " HELD "\n mv x\\n, %[canary]\n fmv.d.x f\\n, %[canary]\n .endr\n"
		".rept 8\n li a7, %[call]\n ecall\n addi %[steps], %[steps], 1\n addi %[steps], %[steps], 1\n .endr\n"
		"1: addi %[spins], %[spins], -1\n bnez %[spins], 1b\n"
		".irp n, " HELD
		"\n fmv.x.d a0, f\\n\n xor a0, a0, %[canary]\n xor x\\n, x\\n, %[canary]\n"
		"or %[changed], %[changed], a0\n or %[changed], %[changed], x\\n\n .endr\n"
		".option pop"
		: [steps] "+&r"(steps), [changed] "+&r"(changed), [spins] "+&r"(spins)
		: [canary] "r"(canary), [call] "i"(SYS_getppid)
		: "a0", "a1", "a2", "a3", "a4", "a5", "a6", "a7", "t0", "t1", "t2", "t3", "t4",
		  "t5", "t6", "f5", "f6", "f7", "f11", "f12", "f13", "f14", "f15", "f16", "f28",
		  "f29", "f30", "f31");
	guaranteed(steps == 16 && !changed);
}

void divide(void)
{
	volatile double one = 1;

	getppid();
	guaranteed(one / 3 == 0x1.5555555555555p-2 && one / 10 == 0x1.999999999999ap-4);
}

void call_unknown(void)
{
	guaranteed(syscall(SYS_io_uring_setup, 0, 0, canary) == -1);
	guaranteed(ioctl(STDIN_FILENO, 0x7777, canary) == -1);
}

void draw_random(void)
{
	unsigned long key = CHOSEN_BY_LINUX;

	guaranteed(syscall(SYS_getrandom, &key, sizeof(key), 0) == sizeof(key) &&
		   key != CHOSEN_BY_LINUX);
}

static atomic_int starts, steps, ends;

static void *start_once(void *unused)
{
	guaranteed(++starts == 1);
	sched_yield();
	for (int step = 0; step < 20000; step++)
		guaranteed(steps++ == step);
	ends++;
	return NULL;
}

void join_thread(void)
{
	pthread_t thread;

	starts = steps = ends = 0;
	if (pthread_create(&thread, NULL, start_once, NULL))
		return;
	for (int i = 0; i < 10 && !steps; i++)
		sched_yield();
	if (!pthread_join(thread, NULL))
		guaranteed(ends == 1);
}

static void handle(int signal, siginfo_t *info, void *context)
{
	unsigned long pc = ((ucontext_t *)context)->uc_mcontext.__gregs[REG_PC];

	/* SIG_DFL and SIG_IGN are no handlers. */
	guaranteed(pc > 1 && (signal == SIGSEGV || signal == SIGUSR1));
	if (signal == SIGSEGV && on_fault)
		siglongjmp(*on_fault, 1);
	if (signal == SIGSEGV)
		_exit(0);
}

static const struct sigaction handling = { .sa_sigaction = handle,
					   .sa_flags = SA_SIGINFO | SA_NODEFER };

void catch_signals(void)
{
	if (sigaction(SIGSEGV, &handling, NULL) || sigaction(SIGUSR1, &handling, NULL))
		_exit(0);
}

void swap_handler(void)
{
	struct sigaction old;

	if (!sigaction(SIGUSR1, &handling, &old))
		guaranteed(old.sa_sigaction == handle);
}
