// SPDX-License-Identifier: BSD-2-Clause
/* Moving and clearing memory in bulk. */
#include "base.h"

void copy_bytes(void *to, const void *from, ulong size)
{
	ulong words = ((ulong)to | (ulong)from) % sizeof(ulong) ? 0 : size / sizeof(ulong);

#pragma GCC unroll 8
	for (ulong i = 0; i < words; i++)
		((ulong *)to)[i] = ((const ulong *)from)[i];
	for (ulong i = words * sizeof(ulong); i < size; i++)
		((char *)to)[i] = ((const char *)from)[i];
}

void zero_pages(ulong pa, ulong size)
{
	for (ulong *line = (ulong *)pa; line != (ulong *)(pa + size); line += 32) {
#pragma GCC unroll 32
		for (int i = 0; i < 32; i++)
			line[i] = 0;
	}
}
