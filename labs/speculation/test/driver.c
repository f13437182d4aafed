// SPDX-License-Identifier: BSD-2-Clause
/* For core.test.ts: runs each line's program under an erratic wake-up rule, and prints the result.
 */
#include "../device/core.h"

#include <stdio.h>
#include <stdlib.h>

int main(void)
{
	static struct core core;
	struct instruction program[MOST_INSTRUCTIONS];
	int seed, count;

	while (scanf("%d %d", &seed, &count) == 2) {
		for (struct instruction *is = program; is < program + count; is++)
			if (scanf("%hhu %hhu %hhu %hhu %d", &is->op, &is->d, &is->a, &is->b,
				  &is->n) != 5)
				return 1;
		srand(seed);
		core_reset(&core,
			   (struct design){ .checks_late = seed & 1, .hides_fills = seed & 2 },
			   (uint8_t[DIGITS]){ 7, 7, 7, 7 });
		core_start(&core, program, count);
		while (core.ending == RUNNING)
			core_end_cycle(&core, core_begin_cycle(&core) & (seed & 4 ? rand() : -1));
		printf("%d", core.ending == FAULTED);
		for (int reg = 0; reg < REGISTERS; reg++)
			printf(" %u", core.registers[reg]);
		printf("\n");
	}
	return 0;
}
