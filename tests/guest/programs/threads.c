// SPDX-License-Identifier: BSD-2-Clause
/* Threads that share, wait, move between harts and change memory under each other. */
#include "check.h"

#include <fenv.h>
#include <pthread.h>
#include <sched.h>

#define THREADS 8

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_barrier_t barrier;
static __thread long own;
static long total;

static void in_threads(void *(*work)(void *))
{
	pthread_t threads[THREADS];
	void *result;

	for (long i = 0; i < THREADS; i++)
		check(!pthread_create(&threads[i], NULL, work, (void *)i));
	for (long i = 0; i < THREADS; i++)
		check(!pthread_join(threads[i], &result) && result == (void *)i);
}

static void *add_up(void *index)
{
	own = (long)index;
	for (int round = 0; round < 50; round++) {
		pthread_barrier_wait(&barrier);
		pthread_mutex_lock(&lock);
		total += own;
		pthread_mutex_unlock(&lock);
	}
	return index;
}

static void share_and_wait(void)
{
	pthread_barrier_init(&barrier, NULL, THREADS);
	in_threads(add_up);
	check(total == 50 * THREADS * (THREADS - 1) / 2);
}

static void *wander(void *index)
{
	int rounding = (long)index % 2 ? FE_UPWARD : FE_DOWNWARD;
	long harts = sysconf(_SC_NPROCESSORS_ONLN);
	double sum = 0;

	fesetround(rounding);
	for (int step = 0; step < 40; step++) {
		cpu_set_t set;

		CPU_ZERO(&set);
		CPU_SET((step + (long)index) % harts, &set);
		check(!sched_setaffinity(0, sizeof(set), &set) && CPU_ISSET(sched_getcpu(), &set));
		for (int i = 0; i < 20000; i++)
			sum += (long)index;
	}
	check(sum == 800000.0 * (long)index && fegetround() == rounding);
	return index;
}

static void migrate_with_floats(void)
{
	in_threads(wander);
}

static void *churn(void *index)
{
	for (int round = 0; round < 100; round++) {
		size_t size = (1 + (round * 7 + (long)index) % 40) * PAGE;
		char *start = map(size);

		check(!start[0] && !start[size - 1]);
		start[0] = start[size - 1] = 1;
		start = mremap(start, size, 2 * size, MREMAP_MAYMOVE);
		check(start != MAP_FAILED && start[size - 1] && !start[size]);
		check(!munmap(start, 2 * size));
	}
	return index;
}

static void race_to_map(void)
{
	in_threads(churn);
}

static void *nothing(void *index)
{
	return index;
}

static void come_and_go(void)
{
	for (int round = 0; round < 25; round++)
		in_threads(nothing);
}

static void *block(void *unused)
{
	pause();
	return NULL;
}

static void cancel(void)
{
	pthread_t thread;
	void *result;

	check(!pthread_create(&thread, NULL, block, NULL));
	usleep(10000);
	check(!pthread_cancel(thread) && !pthread_join(thread, &result) &&
	      result == PTHREAD_CANCELED);
	/* One is left blocked, for exit() to end. */
	check(!pthread_create(&thread, NULL, block, NULL));
}

int main(void)
{
	run(share_and_wait);
	run(migrate_with_floats);
	run(race_to_map);
	run(come_and_go);
	run(cancel);
}
