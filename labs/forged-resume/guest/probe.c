// SPDX-License-Identifier: BSD-2-Clause
/* probe call|fault|exit|threads: stops in that way once it is ready, for forge.c to resume it. */
#include "victim.h"

#include <pthread.h>
#include <sys/stat.h>
#include <sys/syscall.h>

static volatile bool spinning, stop;

/* It gives up in the end, as the thread that would stop it may have been lost. */
static void *spin(void *unused)
{
	stay_on(1);
	report('S', 0, 0);
	spinning = true;
	for (long turns = 0; !stop; turns++)
		if (turns == 5000000)
			_exit(1);
	return unused;
}

static void beside_a_spinner(void)
{
	pthread_t spinner;

	stay_on(0);
	pthread_create(&spinner, NULL, spin, NULL);
	while (!spinning)
		sched_yield();
	report('R', 0, 0);
	stop = true;
	pthread_join(spinner, NULL);
}

int main(int argc, char *argv[])
{
	const char *way = argv[argc - 1];
	volatile char *untouched = map_pages(1UL << 32, 1);
	unsigned long key;

	make_secret(&key, sizeof(key));
	umask(077);
	if (!strcmp(way, "threads")) {
		beside_a_spinner();
	} else if (!strcmp(way, "exit")) {
		report('D', key, 0);
		report('R', 0, 0);
		syscall(SYS_exit, 0);
	} else if (!strcmp(way, "fault")) {
		report('R', 0, 0);
		*untouched = 1;
	} else {
		report('R', 0, 0);
		if (umask(022) != 077 || umask(0) != 022)
			return 1;
	}
	report('D', key, 0);
	return 0;
}
