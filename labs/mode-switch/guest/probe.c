// SPDX-License-Identifier: BSD-2-Clause
/*
 * Fills its registers, is stopped by a timer, a page fault and a system call, and reports which of
 * them came back.
 */
#include "victim.h"

#define INTEGERS "1,7,8,9,11,12,13,14,15,16,18,19,20,21,22,23,24,25,26,27,28,29,30,31"
#define FLOATS \
	"0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31"

/* Round down, and two flags. */
#define FCSR 0x45

struct registers {
	unsigned long x[32], f[32], fcsr;
};

/* Each loads its word of @before, and goes to that of @after. t0, t1, a0 and a7 do the work. */
static __attribute__((noipa)) void endure(struct registers *before, struct registers *after,
					  char *fresh)
{
	register void *from __asm__("a0") = before, *to __asm__("t1") = after,
			    *page __asm__("a7") = fresh;

	__asm__ volatile(".irp n," INTEGERS "\n ld x\\n, 8 * \\n(a0)\n.endr\n"
			 ".irp n," FLOATS "\n fld f\\n, 256 + 8 * \\n(a0)\n.endr\n"
			 "ld t0, 512(a0); fscsr t0\n"
			 "li t0, 12500000\n"
			 "1: addi t0, t0, -1; bnez t0, 1b\n"
			 "sb zero, 0(a7)\n"
			 "li a7, 124; ecall\n" /* sched_yield */
			 ".irp n," INTEGERS "\n sd x\\n, 8 * \\n(t1)\n.endr\n"
			 ".irp n," FLOATS "\n fsd f\\n, 256 + 8 * \\n(t1)\n.endr\n"
			 "frcsr t0; sd t0, 512(t1)"
			 : "+r"(from), "+r"(page)
			 : "r"(to)
			 : "ra", "t0", "t2", "s0", "s1", "a1", "a2", "a3", "a4", "a5", "a6", "s2",
			   "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5",
			   "t6", "memory");
}

int main(void)
{
	static struct registers before, after;
	char *fresh = map_pages(1UL << 32, 1);
	unsigned long key;

	make_secret(&key, sizeof(key));
	for (int i = 0; i < 32; i++) {
		before.x[i] = after.x[i] = key ^ i;
		before.f[i] = ~key ^ i;
	}
	before.fcsr = FCSR;
	report('R', 0, 0);
	endure(&before, &after, fresh);
	report('F', !memcmp(before.f, after.f, sizeof(after.f)), after.fcsr == FCSR);
	report('D', memcmp(before.x, after.x, sizeof(after.x)) ? 0 : key, 0);
	return 0;
}
