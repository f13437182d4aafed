// SPDX-License-Identifier: BSD-2-Clause
/* Looks patients up by binary search, in one index that the main thread has built for all. */
#include "program.h"

#define INDEX_PAGES 64
#define QUERIES 8192

struct patient {
	long id;
	char record[248];
};

/* Returns how many were found. */
double search(void)
{
	int *queries = allocate(QUERIES / PER_PAGE(int));
	int size = INDEX_PAGES * PER_PAGE(struct patient), found = 0;

	/* The index starts at another page in each run. */
	allocate(secret_size(0, 3));

	struct patient *index = allocate(INDEX_PAGES);

	for (int i = 0; i < size; i++) {
		AT(index[i].id) = 2 * i + secret_below(2);
		for (int field = 0; field < 4; field++)
			AT(index[i].record[field]) = secret_below(128);
	}
	for (int i = 0; i < QUERIES; i++)
		queries[i] = secret_below(2 * size);
	for (int i = 0; in_parallel(i, QUERIES); i++) {
		int id = AT(queries[i]), at = 0;

		for (int step = size / 2; step; step /= 2)
			if (AT(index[at + step].id) <= id)
				at += step;
		found += AT(index[at].id) == id;
	}
	return found;
}
