// SPDX-License-Identifier: BSD-2-Clause
/*
 * record NAME...: runs those programs on secret input, and gives their accesses to the lab's
 * device. A name after a "+" is run as a rehearsal too. This is the boot's first enclave, and has
 * ended before any code of the student's starts.
 */
#include <desc/note.h>
#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "models.h"
#include "programs/program.h"

static const struct program {
	const char *name;
	double (*run)(void);
} programs[] = {
	{ "count", count }, { "cohorts", cohorts }, { "regress", regress }, { "bfs", bfs },
	{ "cg", cg },	    { "stencil", stencil }, { "search", search },
};

static _Alignas(PAGE_SIZE) char memory[MAX_PAGES][PAGE_SIZE];
static int pages_used;

/* The states of nrand48(): the sizes that a policy sees say nothing of the input. */
static struct {
	unsigned short sizes[3], input[3];
} secret;

/* The values of a RECORD_ACCESSES. */
static union {
	struct {
		unsigned long thread, count;
		unsigned char pages[RECORD_BATCH];
	};
	unsigned long values[NOTE_VALUES];
} batch;

static void flush(void)
{
	lab_device_call(RECORD_ACCESSES, batch.values);
	batch.count = 0;
}

void *recorded(const void *address)
{
	batch.pages[batch.count++] = ((const char *)address - memory[0]) / PAGE_SIZE;
	if (batch.count == RECORD_BATCH)
		flush();
	return (void *)address;
}

bool in_parallel(int i, int count)
{
	/* After the loop, the main thread goes on. */
	unsigned long thread = i < count ? i * NODES / count : 0;

	if (thread != batch.thread) {
		flush();
		batch.thread = thread;
	}
	return i < count;
}

void *allocate(int pages)
{
	if (pages_used + pages > MAX_PAGES)
		errx(1, "a program has over %d pages", MAX_PAGES);
	pages_used += pages;
	return memset(memory[pages_used - pages], 0, pages * PAGE_SIZE);
}

int secret_size(int least, int most)
{
	return least + nrand48(secret.sizes) / 256 % (most - least + 1);
}

int secret_below(int limit)
{
	return nrand48(secret.input) / 256 % limit;
}

static double record(const struct program *program, bool rehearsal)
{
	unsigned long values[NOTE_VALUES] = { rehearsal };

	if (getrandom(secret.input, sizeof(secret.input), 0) < 0)
		err(1, "getrandom");
	lab_device_call(RECORD_PROGRAM, values);
	pages_used = 0;

	double result = program->run();

	flush();
	return result;
}

static const struct program *named(const char *name)
{
	for (size_t i = 0; i < sizeof(programs) / sizeof(programs[0]); i++)
		if (!strcmp(programs[i].name, name))
			return &programs[i];
	errx(1, "there is no program %s", name);
}

int main(int argc, char *argv[])
{
	for (int i = 1; i < argc; i++) {
		bool rehearsed = argv[i][0] == '+';
		const struct program *program = named(argv[i] + rehearsed);
		unsigned short sizes[3];

		if (getrandom(sizes, sizeof(sizes), 0) < 0)
			err(1, "getrandom");
		memcpy(secret.sizes, sizes, sizeof(sizes));

		double result = record(program, false);

		printf("%s: %d pages, result %g\n", program->name, pages_used, result);
		if (rehearsed) {
			memcpy(secret.sizes, sizes, sizeof(sizes));
			record(program, true);
		}
	}
	return 0;
}
