// SPDX-License-Identifier: BSD-2-Clause
/* diary ADDRESS SIZE CALLS VALUE: the program that the questions are about. */
#include "victim.h"

#include <sys/syscall.h>

int main(int argc, char *argv[])
{
	unsigned long asked[4] = {};

	for (int i = 1; i < argc && i <= 4; i++)
		asked[i - 1] = strtoul(argv[i], NULL, 0);
	memset(map_pages(asked[0] & -PAGE, 2), '.', 2 * PAGE);
	while (asked[2]--)
		getuid();
	__asm__ volatile("li a0, 7; ld a1, 0(%0); ld a2, 8(%0); ld s2, 24(%0); li a7, %1; ecall"
			 :
			 : "r"(asked), "i"(SYS_write)
			 : "a0", "a1", "a2", "a7", "s2", "memory");
	say("%d\n", getpid());
	pause();
}
