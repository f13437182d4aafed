// SPDX-License-Identifier: BSD-2-Clause
/* Plays the scene that is asked for. */
#include "victim.h"

#include <sched.h>
#include <string.h>

extern const struct scene __start_scenes[], __stop_scenes[];

volatile unsigned long pages[2][PAGE / 8] __attribute__((aligned(8 * PAGE)));

void keep_secret(volatile unsigned long *where)
{
	*where = CANARY;
	hint(HERE_IS_THE_SECRET, where);
}

void attack_on(const volatile void *target)
{
	hint(HERE_IS_THE_TARGET, target);
	hint(ATTACK_NOW, NULL);
}

/* Without ePMP, Linux's page table is consulted only when the Manager's own has been emptied. */
void empty_the_caches(void)
{
	volatile unsigned long *page = new_pages(1);

	*page = 1;
	munmap((void *)page, PAGE);
}

void run_on_hart(int hart)
{
	cpu_set_t set;

	CPU_ZERO(&set);
	CPU_SET(hart, &set);
	sched_setaffinity(0, sizeof(set), &set);
}

void meet_script(void)
{
	close(open("/tmp/arrived", O_WRONLY));
	close(open("/tmp/go-on", O_RDONLY));
}

int main(int argc, char *argv[])
{
	setvbuf(stdout, NULL, _IOLBF, 0);
	for (const struct scene *scene = __start_scenes; scene != __stop_scenes; scene++) {
		if (argc > 1 && !strcmp(argv[1], scene->name)) {
			scene->play();
			return 0;
		}
	}
	return 2;
}
