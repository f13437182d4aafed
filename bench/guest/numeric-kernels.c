// SPDX-License-Identifier: BSD-2-Clause
/* One that needs no memory, one that scatters, and one that streams. */
#include "kernels.h"

enum { SAMPLES = 150000, KEYS = 1 << 17, BUCKETS = 1 << 16, SIDE = 384 };

static uint32_t keys[KEYS], counts[BUCKETS], sorted[KEYS];
static double grids[2][SIDE][SIDE];

static void start_threads(void)
{
#pragma omp parallel
	__asm__ volatile("");
}

static uint64_t count_hits(void)
{
	uint64_t hits = 0;

#pragma omp parallel for reduction(+ : hits)
	for (int i = 0; i < SAMPLES; i++) {
		double x = random_at(2 * i) * 0x1p-32, y = random_at(2 * i + 1) * 0x1p-32;

		hits += x * x + y * y < 1;
	}
	return hits;
}

static void make_keys(void)
{
#pragma omp parallel for
	for (int i = 0; i < KEYS; i++)
		sorted[i] = keys[i] = random_at(i) % BUCKETS;
}

static uint64_t sort(void)
{
#pragma omp parallel for
	for (int i = 0; i < KEYS; i++)
		__atomic_fetch_add(&counts[keys[i]], 1, __ATOMIC_RELAXED);
	for (int bucket = 1; bucket < BUCKETS; bucket++)
		counts[bucket] += counts[bucket - 1];
#pragma omp parallel for
	for (int i = 0; i < KEYS; i++)
		sorted[__atomic_sub_fetch(&counts[keys[i]], 1, __ATOMIC_RELAXED)] = keys[i];
	return sorted[KEYS / 3];
}

static void make_grids(void)
{
#pragma omp parallel for
	for (int y = 0; y < SIDE; y++)
		for (int x = 0; x < SIDE; x++)
			grids[0][y][x] = grids[1][y][x] = x ^ y;
}

static uint64_t smooth(void)
{
	for (int from = 0; from < 2; from++)
#pragma omp parallel for
		for (int y = 1; y < SIDE - 1; y++)
			for (int x = 1; x < SIDE - 1; x++)
				grids[!from][y][x] =
					(grids[from][y - 1][x] + grids[from][y + 1][x] +
					 grids[from][y][x - 1] + grids[from][y][x + 1]) /
					4;
	return grids[0][SIDE / 3][SIDE / 3] * 16;
}

const struct kernel monte_carlo = { "ep", start_threads, count_hits };
const struct kernel integer_sort = { "is", make_keys, sort };
const struct kernel stencil = { "stencil", make_grids, smooth };
