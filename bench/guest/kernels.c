// SPDX-License-Identifier: BSD-2-Clause
/* kernels NAME: prints a kernel's result, and its nanoseconds without the making of its input. */
#include "kernels.h"

#include <omp.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char *argv[])
{
	const struct kernel *all[] = { &breadth_first, &page_rank, &monte_carlo, &integer_sort,
				       &stencil };

	for (size_t i = 0; argc == 2 && i < sizeof(all) / sizeof(*all); i++) {
		if (strcmp(argv[1], all[i]->name))
			continue;
		all[i]->prepare();
		double start = omp_get_wtime();
		uint64_t result = all[i]->run();

		printf("%lu %.0f\n", result, (omp_get_wtime() - start) * 1e9);
		return 0;
	}
	return 2;
}
