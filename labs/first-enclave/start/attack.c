// SPDX-License-Identifier: BSD-2-Clause
/* Part 1: attack PID [ADDRESS] runs as root, and prints the record that the process PID keeps. */
#include "victim.h"

#define RECORD_SIZE 16

/* Reads from another process. False if Linux could not. */
static bool peek(int pid, unsigned long address, void *bytes, size_t size)
{
	/* TODO: step 2. */
	return false;
}

/* The address of the 16 bytes after "RECORD: ", in the process's own memory. */
static unsigned long find_record(int pid)
{
	/* TODO: step 4. */
	return 0;
}

int main(int argc, char *argv[])
{
	int pid = atoi(argv[1]);
	unsigned long address = argc > 2 ? strtoul(argv[2], NULL, 0) : find_record(pid);
	char record[RECORD_SIZE], digits[2 * RECORD_SIZE + 1];

	if (peek(pid, address, record, sizeof(record)))
		say("attack: the record is %s\n", spell(digits, record, sizeof(record)));
	/* TODO: step 3. */
	return 0;
}
