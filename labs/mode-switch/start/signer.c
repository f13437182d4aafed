// SPDX-License-Identifier: BSD-2-Clause
/* The victim. To read; the kit runs its own copy. */
#include "victim.h"

/* The key is in registers only for this loop, which takes about 25 ms and makes no system call. */
static void sign(const unsigned long key[4])
{
	__asm__ volatile("ld s2, 0(%0); ld s3, 8(%0); fld fs0, 16(%0); fld fs1, 24(%0)\n"
			 "li t0, 12500000\n"
			 "1: addi t0, t0, -1; bnez t0, 1b\n"
			 "li s2, 0; li s3, 0; fmv.d.x fs0, zero; fmv.d.x fs1, zero"
			 :
			 : "r"(key)
			 : "t0", "s2", "s3", "fs0", "fs1", "memory");
}

int main(void)
{
	unsigned long key[4];

	make_secret(key, sizeof(key));
	say("signer: ready:\n");
	open_requests();
	sign(key);
	say("signer: the prescriptions are signed\n");
	return 0;
}
