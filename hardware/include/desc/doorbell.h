/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * Stock gem5 has none of our devices. There, a hart writes a request to a file of the host, stops
 * the simulation for hardware/gem5/run.py to serve it, and reads the answer from another file.
 * All three steps are gem5's own pseudo-instructions.
 */
#ifndef DESC_DOORBELL_H
#define DESC_DOORBELL_H

#define DOORBELL_MOST 0x10000UL /* bytes, either way */
#define DOORBELL_ANSWER_AT(hart) (2 * DOORBELL_MOST * (hart))

enum { GEM5_FAIL = 0x22, GEM5_WRITE_FILE = 0x4f, GEM5_READ_FILE = 0x50 };

#define gem5_do(operation, first, second, third, fourth)                          \
	do {                                                                      \
		register unsigned long a0 __asm__("a0") = (unsigned long)(first); \
		register unsigned long a1 __asm__("a1") = (second);               \
		register unsigned long a2 __asm__("a2") = (third);                \
		register const char *a3 __asm__("a3") = (fourth);                 \
		__asm__ volatile(".4byte 0x7b | %4 << 25"                         \
				 : "+r"(a0), "+r"(a1)                             \
				 : "r"(a2), "r"(a3), "i"(operation)               \
				 : "memory");                                     \
	} while (0)

/* Accesses the register at @address, with @size bytes from @out. A positive answer also fills @in.
 */
static inline long doorbell_ring(unsigned long hart, unsigned long address, unsigned long value,
				 const void *out, unsigned long size, void *in)
{
	const char file[2] = { '0' + hart };
	long request[2] = { address, value }, answer;

	/* Just one: gem5's in-order core does not wait at a fence if it has issued another. */
	__asm__ volatile("fence" : : "r"(request), "r"(file) : "memory");
	gem5_do(GEM5_WRITE_FILE, request, sizeof(request), 0, file);
	if (size)
		gem5_do(GEM5_WRITE_FILE, out, size, sizeof(request), file);
	gem5_do(GEM5_FAIL, 0, hart, 0, file);
	gem5_do(GEM5_READ_FILE, &answer, sizeof(answer), DOORBELL_ANSWER_AT(hart), file);
	if (in && answer > 0)
		gem5_do(GEM5_READ_FILE, in, answer, DOORBELL_ANSWER_AT(hart) + sizeof(answer),
			file);
	return answer;
}

#endif
