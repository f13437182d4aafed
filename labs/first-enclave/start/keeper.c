// SPDX-License-Identifier: BSD-2-Clause
/* The victim: it reads a record, and keeps it. The lab runs it as a process, and as an enclave. */
#include "victim.h"

int main(void)
{
	/* Somewhere in a megabyte of its own, after a label. */
	char *shelf = map_pages(0, 256), record[16], *place;

	if (read(STDIN_FILENO, record, sizeof(record)) != sizeof(record))
		errx(1, "no record");
	place = mempcpy(shelf + 4000 * (unsigned char)record[0], "RECORD: ", 8);
	memcpy(place, record, sizeof(record));
	explicit_bzero(record, sizeof(record));
	say("%d %p\n", getpid(), place);
	pause();
}
