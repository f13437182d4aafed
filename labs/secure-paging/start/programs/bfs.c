// SPDX-License-Identifier: BSD-2-Clause
/* Breadth-first search of a road map: a long grid of junctions, with some roads closed. */
#include "program.h"

#define WIDTH 24

struct junction {
	int depth, degree, roads[4];
	char name[40];
};

static void join(struct junction *map, int from, int to)
{
	map[from].roads[map[from].degree++] = to;
	map[to].roads[map[to].degree++] = from;
}

/* The first column and the rows are never closed, so that every junction can be reached. */
static void build(struct junction *map, int size)
{
	for (int at = 0; at < size; at++) {
		if (at % WIDTH)
			join(map, at, at - 1);
		if (at >= WIDTH && (at % WIDTH == 0 || secret_below(4)))
			join(map, at, at - WIDTH);
	}
}

/* Returns the depth of the furthest junction. */
double bfs(void)
{
	int pages = secret_size(100, 116), size = pages * PER_PAGE(struct junction);
	struct junction *map = allocate(pages);
	int *queue = allocate(size / PER_PAGE(int) + 1), head = 0, tail = 1, depth = 1;

	build(map, size);
	queue[0] = size / 3 + secret_below(size / 3);
	map[queue[0]].depth = 1;
	for (; head < tail; depth++) {
		int frontier = tail - head;

		for (int i = 0; in_parallel(i, frontier); i++) {
			struct junction *from = &map[AT(queue[head + i])];

			for (int road = 0; road < AT(from->degree); road++) {
				int to = AT(from->roads[road]);

				if (AT(map[to].depth))
					continue;
				AT(map[to].depth) = depth + 1;
				AT(queue[tail++]) = to;
			}
		}
		head += frontier;
	}
	return depth - 1;
}
