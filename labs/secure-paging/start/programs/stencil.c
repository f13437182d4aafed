// SPDX-License-Identifier: BSD-2-Clause
/* Spreads a drug through tissue: each step makes one grid from the neighbours in the other. */
#include "program.h"

#define COLUMNS 32
#define STEPS 12

struct cell {
	double dose, density, pressure, heat;
};

typedef struct cell row_t[COLUMNS];

/* Returns the dose in the middle. */
double stencil(void)
{
	int pages = secret_size(20, 23), rows = pages * PER_PAGE(row_t);
	row_t *old = allocate(pages), *new = allocate(pages);

	for (int y = 1; y < rows - 1; y++)
		for (int x = 1; x < COLUMNS - 1; x++)
			old[y][x].dose = secret_below(1000);
	for (int step = 0; step < STEPS; step++) {
		row_t *done = new;

		for (int y = 0; in_parallel(y, rows - 2); y++) {
			for (int x = 1; x < COLUMNS - 1; x++) {
				double sum = AT(old[y][x]).dose + AT(old[y + 2][x]).dose +
					     AT(old[y + 1][x - 1]).dose +
					     AT(old[y + 1][x + 1]).dose;

				AT(new[y + 1][x]).dose = sum / 4;
			}
		}
		new = old;
		old = done;
	}
	return old[rows / 2][COLUMNS / 2].dose;
}
