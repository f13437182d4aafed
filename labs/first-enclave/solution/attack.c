// SPDX-License-Identifier: BSD-2-Clause
/* Part 1: attack PID [ADDRESS] runs as root, and prints the record that the process PID keeps. */
#include "victim.h"

#define RECORD_SIZE 16

static int open_of(int pid, const char *name)
{
	char path[64];

	sprintf(path, "/proc/%d/%s", pid, name);
	return open(path, O_RDONLY);
}

static bool peek(int pid, unsigned long address, void *bytes, size_t size)
{
	int memory = open_of(pid, "mem");
	bool whole = pread(memory, bytes, size, address) == (ssize_t)size;

	close(memory);
	return whole;
}

static unsigned long find_record(int pid)
{
	FILE *maps = fdopen(open_of(pid, "maps"), "r");
	unsigned long start, end;
	char perms[5];

	while (fscanf(maps, "%lx-%lx %4s %*[^\n]", &start, &end, perms) == 3) {
		char *copy = malloc(end - start), *label = NULL;

		if (perms[1] == 'w' && peek(pid, start, copy, end - start))
			label = memmem(copy, end - start, "RECORD: ", 8);
		if (label)
			return start + (label - copy) + 8;
		free(copy);
	}
	return 0;
}

int main(int argc, char *argv[])
{
	int pid = atoi(argv[1]);
	unsigned long address = argc > 2 ? strtoul(argv[2], NULL, 0) : find_record(pid);
	char record[RECORD_SIZE], digits[2 * RECORD_SIZE + 1];

	if (peek(pid, address, record, sizeof(record)))
		say("attack: the record is %s\n", spell(digits, record, sizeof(record)));
	else
		say("attack: refused\n");
	return 0;
}
