// SPDX-License-Identifier: BSD-2-Clause
/* Handlers, their frames and stacks, and the calls that signals interrupt. */
#include "check.h"

#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>
#include <time.h>

static volatile sig_atomic_t handled;
static void *volatile fault_address;
static sigjmp_buf recovery;
static int ends[2];

static void on(int signal, void (*handler)(int, siginfo_t *, void *), int flags)
{
	check(!sigaction(
		signal,
		&(struct sigaction){ .sa_sigaction = handler, .sa_flags = SA_SIGINFO | flags },
		NULL));
}

static void alarm_every(long microseconds)
{
	check(!setitimer(ITIMER_REAL,
			 &(struct itimerval){ { 0, microseconds }, { 0, microseconds } }, NULL));
}

static void count(int signal, siginfo_t *info, void *context)
{
	volatile double clobber = 1.5;

	clobber *= signal;
	handled++;
}

static void interrupt_computation(void)
{
	double sum = 0;
	long steps = 0;

	on(SIGALRM, count, 0);
	alarm_every(2000);
	for (; handled < 20; steps++)
		sum += 0.5;
	alarm_every(0);
	check(sum == steps * 0.5);
}

static void recover(int signal, siginfo_t *info, void *context)
{
	fault_address = info->si_addr;
	siglongjmp(recovery, 1);
}

static void learn_fault_address(void)
{
	volatile char *page = map(PAGE);

	check(!mprotect((void *)page, PAGE, PROT_READ));
	on(SIGSEGV, recover, 0);
	if (!sigsetjmp(recovery, 1))
		page[1234] = 1;
	check(fault_address == page + 1234);
}

static long overflow(long depth)
{
	volatile char frame[500];

	frame[0] = 1;
	return depth < 0 ? 0 : overflow(depth + 1) + frame[0];
}

static void survive_stack_overflow(void)
{
	check(!sigaltstack(&(stack_t){ .ss_sp = map(MIB), .ss_size = MIB }, NULL));
	on(SIGSEGV, recover, SA_ONSTACK);
	if (!sigsetjmp(recovery, 1))
		check(!overflow(0));
}

static void feed_pipe(int signal, siginfo_t *info, void *context)
{
	if (++handled == 3)
		check(write(ends[1], "x", 1) == 1);
}

static void interrupt_and_restart_calls(void)
{
	struct timespec left;
	char byte;

	check(!pipe(ends));
	on(SIGALRM, count, 0);
	alarm_every(20000);
	check(read(ends[0], &byte, 1) < 0 && errno == EINTR);
	check(nanosleep(&(struct timespec){ 100, 0 }, &left) < 0 && errno == EINTR &&
	      left.tv_sec > 50);
	alarm_every(0);
	handled = 0;
	on(SIGALRM, feed_pipe, SA_RESTART);
	alarm_every(20000);
	check(read(ends[0], &byte, 1) == 1 && byte == 'x');
	alarm_every(0);
}

static void block_and_nest(void)
{
	sigset_t both, old;

	on(SIGUSR1, count, SA_RESETHAND);
	on(SIGUSR2, count, 0);
	sigemptyset(&both);
	sigaddset(&both, SIGUSR1);
	sigaddset(&both, SIGUSR2);
	handled = 0;
	check(!sigprocmask(SIG_BLOCK, &both, NULL) && !raise(SIGUSR1) && !raise(SIGUSR2) &&
	      !handled);
	check(!sigprocmask(SIG_UNBLOCK, &both, NULL) && handled == 2);
	check(!sigprocmask(SIG_BLOCK, NULL, &old) && !sigismember(&old, SIGUSR1));
	check(signal(SIGUSR1, SIG_IGN) == SIG_DFL && signal(SIGUSR2, SIG_IGN) == (void *)count);
}

int main(void)
{
	run(interrupt_computation);
	run(learn_fault_address);
	run(survive_stack_overflow);
	run(interrupt_and_restart_calls);
	run(block_and_nest);
}
