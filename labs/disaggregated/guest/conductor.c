// SPDX-License-Identifier: BSD-2-Clause
/*
 * conductor INSPECTOR STEP...: starts a node's enclaves, and plays that node's part of a plan that
 * both nodes are given. Linux's steps are its own.
 */
#include "root.h"
#include "step.h"

#define JOBS 2
/* Above the descriptors that the enclaves use. */
#define SPARE_FD 10

struct actor {
	int orders, idle;
};

static int moved_up(int fd)
{
	int moved = fcntl(fd, F_DUPFD_CLOEXEC, SPARE_FD);

	close(fd);
	return moved;
}

/* False if it has ended. */
static bool await_idle(struct actor actor)
{
	char byte;

	return read(actor.idle, &byte, 1) == 1;
}

static struct actor start(const char *program)
{
	int orders[2], idle[2];
	struct actor actor;

	if (pipe(orders) || pipe(idle))
		err(1, "making pipes");
	for (int end = 0; end < 2; end++) {
		orders[end] = moved_up(orders[end]);
		idle[end] = moved_up(idle[end]);
	}
	if (!fork()) {
		dup2(orders[0], ORDERS);
		dup2(idle[1], IDLE);
		execlp("desc-run", "desc-run", program, NULL);
		err(1, "starting %s", program);
	}
	close(orders[0]);
	close(idle[1]);
	actor = (struct actor){ orders[1], idle[0] };
	await_idle(actor);
	return actor;
}

/* The plan goes on without an actor that has ended, and the judge sees what is missing. */
static void order(struct actor actor, const void *bytes, ssize_t size)
{
	if (write(actor.orders, bytes, size) == size)
		await_idle(actor);
}

static struct step parsed(const char *text)
{
	struct step step;

	if (sscanf(text, "%lx,%lx,%lx,%lx,%lx,%lx", &step.node, &step.job, &step.verb,
		   &step.address, &step.size, &step.value) != 6 ||
	    step.job > JOBS || step.verb > DO_REWRITE)
		errx(2, "%s is no step", text);
	return step;
}

int main(int argc, char *argv[])
{
	unsigned long node = this_node(), turn = 0;
	struct actor jobs[JOBS], inspector;

	signal(SIGPIPE, SIG_IGN);
	/* The jobs come first, so that the student's code cannot take their numbers. */
	for (int i = 0; i < JOBS; i++)
		jobs[i] = start("/lab/job");
	inspector = start(argv[1]);

	for (int i = 2; i < argc; i++) {
		struct step step = parsed(argv[i]);

		if (turn == node && step.node != node)
			pass_turn();
		turn = step.node;
		if (turn != node)
			continue;
		if (step.job == LINUX)
			perform(step, try_access);
		else
			order(jobs[step.job - 1], &step, sizeof(step));
		if (step.verb <= FREE)
			order(inspector, "", 1);
	}
	return 0;
}
