/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * Two CSRs for the labs, on the epmp machine alone. Any mode may write them, an enclave too, and
 * neither traps.
 */
#ifndef DESC_NOTE_H
#define DESC_NOTE_H

#define NOTE_VALUES 6

/* Write a topic of up to eight letters: the hardware records it, with a0 to a5 and who wrote it. */
#define CSR_NOTE 0x800
/* Write a request for the lab's own device, which takes a0 to a5 and answers in them. */
#define CSR_LAB_DEVICE 0x801

/* That device also answers loads and stores here, which an enclave cannot make. */
#define LAB_DEVICE_BASE 0x10400000
#define LAB_DEVICE_SIZE 0x200000

#ifdef __riscv
#define WRITE_LAB_CSR(csr, what, values)                                                      \
	do {                                                                                  \
		register unsigned long a0 __asm__("a0") = values[0];                          \
		register unsigned long a1 __asm__("a1") = values[1];                          \
		register unsigned long a2 __asm__("a2") = values[2];                          \
		register unsigned long a3 __asm__("a3") = values[3];                          \
		register unsigned long a4 __asm__("a4") = values[4];                          \
		register unsigned long a5 __asm__("a5") = values[5];                          \
		__asm__ volatile("csrw %7, %6"                                                \
				 : "+r"(a0), "+r"(a1), "+r"(a2), "+r"(a3), "+r"(a4), "+r"(a5) \
				 : "r"(what), "i"(csr)                                        \
				 : "memory");                                                 \
		values[0] = a0, values[1] = a1, values[2] = a2;                               \
		values[3] = a3, values[4] = a4, values[5] = a5;                               \
	} while (0)

static inline void note_values(const char *topic, unsigned long values[NOTE_VALUES])
{
	unsigned long letters = 0;

	for (int i = 0; i < 8 && topic[i]; i++)
		letters |= (unsigned long)topic[i] << 8 * i;
	WRITE_LAB_CSR(CSR_NOTE, letters, values);
}

/* As in note("evict", page, frame). Values that are left out are 0. */
#define note(topic, ...) note_values(topic, (unsigned long[NOTE_VALUES]){ __VA_ARGS__ })

static inline void lab_device_call(unsigned long request, unsigned long values[NOTE_VALUES])
{
	WRITE_LAB_CSR(CSR_LAB_DEVICE, request, values);
}
#endif

#endif
