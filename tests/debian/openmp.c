// SPDX-License-Identifier: BSD-2-Clause
/* Loops, barriers, locks and tasks, with one thread for each hart. */
#include "check.h"

#include <omp.h>

#define CELLS 100000

static long fibonacci(int n)
{
	long one, two;

	if (n < 2)
		return n;
#pragma omp task shared(one) if (n > 12)
	one = fibonacci(n - 1);
	two = fibonacci(n - 2);
#pragma omp taskwait
	return one + two;
}

int main(void)
{
	unsigned long *now = malloc(CELLS * sizeof(long)), *next = calloc(CELLS, sizeof(long));
	unsigned long sum = 0, threads = 0, tasks = 0;

	for (int i = 0; i < CELLS; i++)
		now[i] = i;
	for (int step = 0; step < 40; step++) {
		unsigned long *old = now;

#pragma omp parallel for schedule(dynamic, 1000) reduction(+ : sum)
		for (int i = 1; i < CELLS - 1; i++)
			sum += next[i] = now[i - 1] * 3 + (now[i + 1] ^ step);
		now = next;
		next = old;
	}
#pragma omp parallel
	{
#pragma omp critical
		threads++;
#pragma omp single
		tasks = fibonacci(20);
	}
	printf("%lu threads, sum %lu, tasks %lu\n", threads, sum, tasks);
}
