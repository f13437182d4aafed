// SPDX-License-Identifier: BSD-2-Clause
/* Fits a line by gradient descent, for one hospital after another: loops that fit, and move on. */
#include "program.h"

#define HOSPITALS 4
#define STEPS 8

struct sample {
	double dose, response;
};

/* Returns the slope. */
static double fit(int pages)
{
	struct sample *samples = allocate(pages);
	int size = pages * PER_PAGE(struct sample);
	double slope = 0;

	for (int i = 0; i < size; i++) {
		samples[i].dose = secret_below(1000) / 1000.0;
		samples[i].response = 3 * samples[i].dose + secret_below(100) / 1000.0;
	}
	for (int step = 0; step < STEPS; step++) {
		double gradient = 0;

		for (int i = 0; i < size; i++) {
			struct sample sample = AT(samples[i]);

			gradient += (slope * sample.dose - sample.response) * sample.dose;
		}
		slope -= 2 * gradient / size;
	}
	return slope;
}

/* Returns the mean slope. */
double regress(void)
{
	double sum = 0;

	for (int hospital = 0; hospital < HOSPITALS; hospital++)
		sum += fit(secret_size(22, 26));
	return sum / HOSPITALS;
}
