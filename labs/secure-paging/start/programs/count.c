// SPDX-License-Identifier: BSD-2-Clause
/* Counts gene variants: a stream that is read once, and a table that is used all the time. */
#include "program.h"

struct read {
	long patient, variant;
};

/* Returns the count of the commonest variant. */
static int tally(int table_pages, int stream_pages)
{
	int variants = table_pages * PER_PAGE(int), length = stream_pages * PER_PAGE(struct read);
	int *table = allocate(table_pages), most = 0;
	struct read *reads = allocate(stream_pages);

	for (int i = 0; i < length; i++)
		reads[i] = (struct read){ i, secret_below(variants) };
	for (int i = 0; i < length; i++) {
		long variant = AT(reads[i]).variant;
		int seen = ++AT(table[variant]);

		if (seen > most)
			most = seen;
	}
	return most;
}

double count(void)
{
	return tally(secret_size(24, 26), secret_size(90, 100));
}

/* Two cohorts, one after the other, each with its own table. */
double cohorts(void)
{
	int first = tally(secret_size(24, 26), secret_size(34, 38));

	return first + tally(secret_size(24, 26), secret_size(34, 38));
}
