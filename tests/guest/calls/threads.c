// SPDX-License-Identifier: BSD-2-Clause
/* Memory, threads and the scheduler. */
#include "calls.h"

#include <linux/futex.h>
#include <linux/membarrier.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>

void use_memory(void)
{
	static const int hints[] = { MADV_NORMAL,   MADV_RANDOM,   MADV_SEQUENTIAL, MADV_WILLNEED,
				     MADV_DONTFORK, MADV_DONTDUMP, MADV_FREE,	    MADV_DONTNEED };
	char *end = (char *)quietly(brk, 0), *target = map(4 * PAGE);
	char *pages =
		(char *)quietly(mmap, NULL, PAGE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	long random[2] = { 0 };

	check(quietly(brk, end + 2 * PAGE) == (long)end + 2 * PAGE && !end[PAGE]++);
	check(quietly(brk, end) == (long)end);
	call(mprotect, pages, PAGE, PROT_READ | PROT_WRITE);
	strcpy(pages, "moved twice");
	pages = (char *)quietly(mremap, pages, PAGE, 3 * PAGE, MREMAP_MAYMOVE);
	check(quietly(mremap, pages, 3 * PAGE, 4 * PAGE, MREMAP_MAYMOVE | MREMAP_FIXED, target) ==
	      (long)target);
	puts(target);
	call(msync, target, PAGE, MS_SYNC);
	call(mlock, target, PAGE);
	call(munlock, target, PAGE);
	for (size_t i = 0; i < sizeof(hints) / sizeof(*hints); i++)
		call(madvise, target, PAGE, hints[i]);
	show_bytes("discarded", target, 16);
	call(munmap, target, 4 * PAGE);
	call(membarrier, MEMBARRIER_CMD_GLOBAL, 0, 0);
	call(riscv_flush_icache, NULL, NULL, 0);
	call(getrandom, random, sizeof(random), 0), check(random[0] && random[1]);
}

static int words[3];

static void *wait_twice(void *unused)
{
	quietly(futex, words, FUTEX_WAIT_PRIVATE, 0, &(struct timespec){ .tv_sec = 100 });
	quietly(futex, words, FUTEX_WAIT_BITSET_PRIVATE, 0, NULL, NULL, 6);
	return (void *)quietly(gettid);
}

void use_threads(void)
{
	pthread_t waiter;
	void *tid;

	check(quietly(set_tid_address, &words[2]) == getpid());
	check(!pthread_create(&waiter, NULL, wait_twice, NULL));
	while (!quietly(futex, words, FUTEX_CMP_REQUEUE_PRIVATE, 0, 1, words + 1, 0))
		quietly(sched_yield);
	call(futex, words + 1, FUTEX_REQUEUE_PRIVATE, 0, 1, words + 2);
	call(futex, words + 2, FUTEX_WAKE_PRIVATE, 9);
	while (!quietly(futex, words, FUTEX_WAKE_BITSET_PRIVATE, 9, NULL, NULL, 2))
		quietly(sched_yield);
	check(!pthread_join(waiter, &tid) && (long)tid > getpid());
	count_as_made(clone);
	count_as_made(exit);
}

void use_scheduler(void)
{
	const int best_effort_5 = 2 << 13 | 5, of_process = 1;

	call(sched_yield);
	call(sched_getaffinity, 0, 64, out), show_out();
	call(sched_setaffinity, 0, sizeof(long), &(long){ 2 });
	call(getcpu, out + 1, out + 9), show_out();
	call(sched_get_priority_max, SCHED_RR);
	call(sched_get_priority_min, SCHED_RR);
	call(sched_setscheduler, 0, SCHED_RR, &(int){ 3 });
	call(sched_setparam, 0, &(int){ 4 });
	call(sched_getscheduler, 0);
	call(sched_getparam, 0, out), show_out();
	call(sched_rr_get_interval, 0, out), show_out();
	call(sched_setscheduler, 0, SCHED_OTHER, &(int){ 0 });
	call(setpriority, PRIO_PROCESS, 0, 5);
	call(getpriority, PRIO_PROCESS, 0);
	call(ioprio_set, of_process, 0, best_effort_5);
	call(ioprio_get, of_process, 0);
}
