// SPDX-License-Identifier: BSD-2-Clause
/* Causes a little over 10,000 events a second, and starts one more thread for each byte of input.
 */
#include <pthread.h>
#include <time.h>
#include <unistd.h>

static void *keep_calling(void *unused)
{
	struct timespec next;

	clock_gettime(CLOCK_MONOTONIC, &next);
	for (;;) {
		for (int i = 0; i < 10; i++)
			getppid();
		next.tv_sec += (next.tv_nsec + 10000000) / 1000000000;
		next.tv_nsec = (next.tv_nsec + 10000000) % 1000000000;
		clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &next, NULL);
	}
	return NULL;
}

static void *rest(void *unused)
{
	pause();
	return NULL;
}

int main(void)
{
	pthread_t thread;
	char byte;

	pthread_create(&thread, NULL, keep_calling, NULL);
	while (read(STDIN_FILENO, &byte, 1) == 1)
		pthread_create(&thread, NULL, rest, NULL);
}
