// SPDX-License-Identifier: BSD-2-Clause
/* Part 1: four measurements, as measure.h defines them. Each runs plain, and in an enclave. */
#include "measure.h"

#include <sys/mman.h>

double price_of_call(void (*call)(void))
{
	long start = now();

	/* TODO: step 2. This prices the clock as much as the call. */
	call();
	return now() - start;
}

double price_of_byte(void (*transfer)(size_t size))
{
	/* TODO: step 3. */
	return 0;
}

double price_of_page(void (*touch)(char *page))
{
	/* TODO: step 4. */
	return 0;
}

double price_without_stalls(void (*call)(void))
{
	/* TODO: step 5. */
	return 0;
}
