// SPDX-License-Identifier: BSD-2-Clause
/*
 * The enclave that marks where each job begins and ends. It has read a job's report before it
 * notes the end, so no work on the report can be left until the count has stopped.
 */
#include "victim.h"

#include <desc/note.h>

#define JOBS 2

static unsigned char report_bytes[16384];

/* FNV-1a, as in checks/reads.ts. */
static unsigned long checksum(size_t size)
{
	unsigned long sum = 0xcbf29ce484222325;

	for (size_t i = 0; i < size; i++)
		sum = (sum ^ report_bytes[i]) * 0x100000001b3;
	return sum;
}

static size_t read_report(void)
{
	int file = open("/tmp/report", O_RDONLY);
	ssize_t size = read(file, report_bytes, sizeof(report_bytes));

	close(file);
	return size < 0 ? 0 : size;
}

static void wait_for_shell(void)
{
	char newline;

	if (read(STDIN_FILENO, &newline, 1) != 1)
		exit(1);
}

static void answer_shell(void)
{
	if (write(STDOUT_FILENO, "\n", 1) != 1)
		exit(1);
}

int main(void)
{
	/* So that no job pays for backing it. */
	explicit_bzero(report_bytes, sizeof(report_bytes));
	for (int job = 0; job < JOBS; job++) {
		size_t size;

		wait_for_shell();
		note("oh-begin", job);
		answer_shell();
		wait_for_shell();
		size = read_report();
		note("oh-end", job);
		note("oh-sum", job, checksum(size));
		answer_shell();
	}
	return 0;
}
