// SPDX-License-Identifier: BSD-2-Clause
/* OpenMP kernels of the kinds that GAP and NPB have, small enough to simulate. */
#pragma once
#include <stdint.h>

struct kernel {
	const char *name;
	void (*prepare)(void);
	/* Returns a sum of its result, which is the same for any number of threads. */
	uint64_t (*run)(void);
};

extern const struct kernel breadth_first, page_rank, monte_carlo, integer_sort, stencil;

/* The same for an index, on whichever thread asks. */
static inline uint32_t random_at(uint64_t index)
{
	index *= 0x9e3779b97f4a7c15;
	return (index ^ index >> 29) * 0xbf58476d1ce4e5b9 >> 32;
}
