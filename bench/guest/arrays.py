# SPDX-License-Identifier: BSD-2-Clause
"""Linear algebra, a Fourier transform and a sort, in NumPy."""

import numpy

generator = numpy.random.default_rng(1)
matrix = generator.random((300, 300))
signal = generator.random(1 << 20)
print(numpy.linalg.solve(matrix @ matrix.T, matrix[0]).sum())
print(abs(numpy.fft.fft(signal)).sum(), numpy.sort(signal)[1000])
