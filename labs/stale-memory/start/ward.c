// SPDX-License-Identifier: BSD-2-Clause
/* The victim. To read; the kit runs its own copy. */
#include "victim.h"

#include <sys/syscall.h>

/* "KEYFOLLO", as its eight bytes lie in memory. */
#define KEY_FOLLOWS 0x4f4c4c4f4659454bUL

int main(void)
{
	unsigned long secret[4];
	char *record = map_pages(0, 1);

	make_secret(secret, sizeof(secret));
	memcpy(mempcpy(record, "PATIENT:", 8), secret, 16);
	report('P', (unsigned long)record, 0);
	say("ward: open\n");
	open_requests();

	/* The key leaves memory for good, and is in s3 and s4 as the ward exits. */
	__asm__ volatile(
		"mv s2, %1; ld s3, 16(%0); ld s4, 24(%0); sd zero, 16(%0); sd zero, 24(%0)\n"
		"li a0, 0; li a7, %2; ecall"
		:
		: "r"(secret), "r"(KEY_FOLLOWS), "i"(SYS_exit_group)
		: "s2", "s3", "s4", "a0", "a7", "memory");
}
