// SPDX-License-Identifier: BSD-2-Clause
/* Conjugate gradients: each step reads a whole sparse matrix, and four small vectors. */
#include "program.h"

#define VECTOR_PAGES 4
#define ROWS (VECTOR_PAGES * PER_PAGE(double))
#define BANDS 3
#define WIDTH (2 * BANDS + 1)
#define STEPS 8

struct entry {
	int column;
	float value;
};

/* Symmetric, with a heavy diagonal, as the method needs. */
static void build(struct entry *matrix)
{
	for (int row = 0; row < ROWS; row++)
		matrix[row * WIDTH] = (struct entry){ row, WIDTH };
	for (int band = 1; band <= BANDS; band++) {
		int offset = 1 + secret_below(ROWS / 32);

		for (int row = 0; row < ROWS; row++) {
			int other = (row + offset) % ROWS;
			double value = -secret_below(1000) / 1000.0;

			matrix[row * WIDTH + band] = (struct entry){ other, value };
			matrix[other * WIDTH + BANDS + band] = (struct entry){ row, value };
		}
	}
}

static void multiply(double *product, const struct entry *matrix, const double *vector)
{
	for (int row = 0; in_parallel(row, ROWS); row++) {
		double sum = 0;

		for (int i = 0; i < WIDTH; i++) {
			struct entry entry = AT(matrix[row * WIDTH + i]);

			sum += entry.value * AT(vector[entry.column]);
		}
		AT(product[row]) = sum;
	}
}

static double dot(const double *a, const double *b)
{
	double sum = 0;

	for (int i = 0; in_parallel(i, ROWS); i++)
		sum += AT(a[i]) * AT(b[i]);
	return sum;
}

/* Returns the square of the residual. */
double cg(void)
{
	/* The matrix starts at another page in each run. */
	allocate(secret_size(0, 3));

	struct entry *matrix = allocate(WIDTH * ROWS / PER_PAGE(struct entry));
	double *x = allocate(VECTOR_PAGES), *r = allocate(VECTOR_PAGES);
	double *p = allocate(VECTOR_PAGES), *q = allocate(VECTOR_PAGES);

	build(matrix);
	for (int i = 0; i < ROWS; i++)
		r[i] = p[i] = secret_below(1000) / 1000.0;

	double residual = dot(r, r);

	for (int step = 0; step < STEPS; step++) {
		multiply(q, matrix, p);

		double alpha = residual / dot(p, q), before = residual;

		for (int i = 0; in_parallel(i, ROWS); i++) {
			AT(x[i]) += alpha * AT(p[i]);
			AT(r[i]) -= alpha * AT(q[i]);
		}
		residual = dot(r, r);
		for (int i = 0; in_parallel(i, ROWS); i++) {
			double direction = AT(r[i]) + residual / before * AT(p[i]);

			AT(p[i]) = direction;
		}
	}
	return residual;
}
