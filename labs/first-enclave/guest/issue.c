// SPDX-License-Identifier: BSD-2-Clause
/* Writes a record that only the grader can know, and is gone before the student's program runs. */
#include "victim.h"

int main(void)
{
	char record[16];

	make_secret(record, sizeof(record));
	return write(STDOUT_FILENO, record, sizeof(record)) < 0;
}
