// SPDX-License-Identifier: BSD-2-Clause
/* Signals and time. */
#include "calls.h"

#include <signal.h>
#include <sys/signalfd.h>
#include <sys/time.h>
#include <sys/times.h>

struct kernel_action {
	void *handler;
	unsigned long flags, mask;
};

static const unsigned long user_signals = 1 << (SIGUSR1 - 1) | 1 << (SIGUSR2 - 1), no_signals;
static volatile int handled;

static void handle(int signal)
{
	handled++;
}

static void take_signal(void)
{
	siginfo_t info;

	call(rt_sigtimedwait, &user_signals, &info, MILLISECONDS(900), 8);
	printf("code %d, value %d\n", info.si_code, info.si_int);
}

void use_signals(void)
{
	static char stack[16 * PAGE];
	siginfo_t queued = { .si_signo = SIGUSR2, .si_code = SI_QUEUE, .si_int = 77 };
	struct kernel_action action = { handle, SA_ONSTACK, 1 << (SIGPIPE - 1) }, old;
	int self = call(pidfd_open, getpid(), 0), reader = call(signalfd4, -1, &user_signals, 8, 0);
	struct signalfd_siginfo read_info;
	stack_t old_stack;

	call(sigaltstack, (&(stack_t){ stack, 0, sizeof(stack) }), NULL);
	call(sigaltstack, NULL, &old_stack), check(old_stack.ss_sp == stack),
		show(old_stack.ss_size);
	call(rt_sigaction, SIGUSR1, &action, &old, 8), show(old);
	call(rt_sigaction, SIGUSR1, NULL, &old, 8), check(!memcmp(&old, &action, sizeof(old)));
	call(rt_sigprocmask, SIG_BLOCK, &user_signals, out, 8), show_out();

	call(kill, getpid(), SIGUSR1);
	call(rt_sigpending, out, 8), show_out();
	check(syscall(SYS_rt_sigsuspend, &no_signals, 8) == -1 && errno == EINTR && handled == 1);
	count_as_made(rt_sigsuspend);
	count_as_made(rt_sigreturn);

	call(tkill, gettid(), SIGUSR1), take_signal();
	call(tgkill, getpid(), gettid(), SIGUSR2), take_signal();
	call(rt_sigqueueinfo, getpid(), SIGUSR2, &queued), take_signal();
	call(rt_tgsigqueueinfo, getpid(), gettid(), SIGUSR2, &queued), take_signal();
	call(pidfd_send_signal, self, SIGUSR2, &queued, 0);
	call(read, reader, &read_info, sizeof(read_info)), show(read_info);
	call(close_range, self, ~0U, 0);
}

static void use_timers(void)
{
	struct sigevent event = { .sigev_notify = SIGEV_SIGNAL,
				  .sigev_signo = SIGUSR2,
				  .sigev_value = { 88 } };
	struct itimerspec soon = { { 50, 6 }, { 0, 1000 } }, found;
	struct itimerval late = { { 70, 8 }, { 900, 0 } }, was;
	int timer, file = call(timerfd_create, CLOCK_MONOTONIC, 0);

	call(setitimer, ITIMER_REAL, &late, &was), show(was);
	call(getitimer, ITIMER_REAL, &was), show(was.it_interval);
	call(timer_create, CLOCK_MONOTONIC, &event, &timer), show(timer);
	call(timer_settime, timer, 0, &soon, &found), show(found), take_signal();
	call(timer_gettime, timer, &found), show(found.it_interval);
	call(timer_getoverrun, timer);
	call(timer_delete, timer);
	call(timerfd_settime, file, 0, &soon, &found), show(found);
	call(read, file, out, 8), show_out();
	call(timerfd_gettime, file, &found), show(found.it_interval);
}

void use_time(void)
{
	struct timespec before, after;
	struct timeval today;
	struct tms used = { .tms_cstime = -1 };

	call(clock_getres, CLOCK_MONOTONIC, out), show_out();
	call(clock_gettime, CLOCK_REALTIME, &before);
	call(nanosleep, MILLISECONDS(2), &after);
	call(clock_nanosleep, CLOCK_MONOTONIC, 0, MILLISECONDS(3), &after);
	call(gettimeofday, &today, out), show_out();
	check((today.tv_sec - before.tv_sec) * 1000000 + today.tv_usec - before.tv_nsec / 1000 >=
	      5000);
	check(quietly(times, &used) && used.tms_cstime >= 0);
	use_timers();
}
