// SPDX-License-Identifier: BSD-2-Clause
/* probe ADDRESS: makes a page read-only while a thread on hart 1 keeps writing it. */
#include "victim.h"

#include <pthread.h>
#include <signal.h>

static volatile unsigned long *page;
static volatile bool protected;
static unsigned long key;

static void refused(int signal)
{
	report('D', key, signal);
	_exit(0);
}

static void *keep_writing(void *unused)
{
	stay_on(1);
	while (!protected)
		++*page;
	++*page;
	report('W', 0, 0);
	_exit(1);
	return unused;
}

int main(int argc, char *argv[])
{
	pthread_t writer;

	stay_on(0);
	make_secret(&key, sizeof(key));
	page = map_pages(strtoul(argv[argc - 1], NULL, 0), 1);
	signal(SIGSEGV, refused);
	pthread_create(&writer, NULL, keep_writing, NULL);
	while (!*page)
		sched_yield();
	report('R', 0, 0);
	mprotect((void *)page, PAGE, PROT_READ);
	protected = true;
	pause();
}
