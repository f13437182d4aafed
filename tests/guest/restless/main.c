// SPDX-License-Identifier: BSD-2-Clause
/* restless ACTIONS keeps victims running until the random kernel has acted that often. */
#include "restless.h"

#include <stdio.h>
#include <sys/random.h>
#include <sys/time.h>
#include <sys/wait.h>

#define VICTIMS_AT_ONCE 3
#define ROUNDS 80
/* A victim may be left waiting for ever. On a crowded host, just starting one takes 0.1 s. */
#define LIFE_MICROSECONDS 600000
/* The kernel can spoil the pool so that no victim starts, and then it has nothing to act on. */
#define MOST_VICTIMS 400

unsigned long canary;

static void be_victim(char *argv[])
{
	static void (*const scenes[])(void) = {
		check_secrets,	     use_fresh_memory, share_a_buffer, write_read_only,
		protect_from_thread, hold_registers,   divide,	       call_unknown,
		draw_random,	     join_thread,      swap_handler,   map_files,
	};
	static volatile unsigned long hidden = ~RESTLESS_CANARY;
	unsigned int seed = 0;

	canary = ~hidden;
	check_start(argv);
	syscall(SYS_getrandom, &seed, sizeof(seed), 0);
	srand(seed);
	catch_signals();
	keep_secrets();
	for (int round = 0; round < ROUNDS; round++)
		scenes[rand() % (sizeof(scenes) / sizeof(*scenes))]();
}

static void start_victim(int number)
{
	if (fork())
		return;
	setitimer(ITIMER_REAL, &(struct itimerval){ .it_value.tv_usec = LIFE_MICROSECONDS }, NULL);
	if (number % 2)
		execlp("desc-run", "desc-run", "--manifest", "/manifest", "/test/measured",
		       "victim", NULL);
	execlp("desc-run", "desc-run", "/test/restless", "victim", NULL);
	_exit(1);
}

static long actions_so_far(void)
{
	FILE *file = fopen("/sys/module/hostile/parameters/actions", "r");
	long actions;

	if (!file || fscanf(file, "%ld", &actions) != 1)
		exit(1);
	fclose(file);
	return actions;
}

int main(int argc, char *argv[])
{
	long victims = 0, finished = 0;
	int status;

	if (argc != 2 || !atol(argv[1])) {
		be_victim(argv);
		return 42;
	}
	while (actions_so_far() < atol(argv[1]) && victims < MOST_VICTIMS) {
		start_victim(victims++);
		if (victims >= VICTIMS_AT_ONCE && wait(&status) > 0)
			finished += WIFEXITED(status) && WEXITSTATUS(status) == 42;
		if (victims % 4 == 0)
			dprintf(STDOUT_FILENO, "alive\n");
	}
	/* The last ones stay, so that a reset finds their secrets in the pool. */
	printf("actions %ld victims %ld finished %ld\n", actions_so_far(), victims, finished);
}
