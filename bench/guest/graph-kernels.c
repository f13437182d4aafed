// SPDX-License-Identifier: BSD-2-Clause
/* On a random graph that does not fit the board's L2 cache. */
#include "kernels.h"

enum { VERTICES = 1 << 16, DEGREE = 4 };

static struct vertex {
	uint32_t neighbours[DEGREE];
	float rank, next_rank;
	int depth;
} __attribute__((aligned(64))) graph[VERTICES];

static void make_graph(void)
{
#pragma omp parallel for
	for (int v = 0; v < VERTICES; v++) {
		graph[v].rank = v % 7;
		for (int edge = 0; edge < DEGREE; edge++)
			graph[v].neighbours[edge] = random_at(v * DEGREE + edge) % VERTICES;
	}
}

static uint64_t search(void)
{
	static uint32_t queue[VERTICES];
	uint64_t depths = 0;
	int start = 0, end = 1, next = 1;

	graph[0].depth = 1;
	for (int depth = 2; start < end; depth++, start = end, end = next) {
#pragma omp parallel for
		for (int at = start; at < end; at++)
			for (int edge = 0; edge < DEGREE; edge++) {
				uint32_t v = graph[queue[at]].neighbours[edge];

				if (!graph[v].depth &&
				    __sync_bool_compare_and_swap(&graph[v].depth, 0, depth))
					queue[__atomic_fetch_add(&next, 1, __ATOMIC_RELAXED)] = v;
			}
		depths += depth * (next - end);
	}
	return depths;
}

static uint64_t rank(void)
{
	uint64_t total = 0;

#pragma omp parallel for reduction(+ : total)
	for (int v = 0; v < VERTICES; v++) {
		float sum = 0;

		for (int edge = 0; edge < DEGREE; edge++)
			sum += graph[graph[v].neighbours[edge]].rank;
		total += (uint64_t)(graph[v].next_rank = 0.15f + 0.85f / DEGREE * sum);
	}
	return total;
}

const struct kernel breadth_first = { "bfs", make_graph, search };
const struct kernel page_rank = { "pr", make_graph, rank };
