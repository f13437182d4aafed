// SPDX-License-Identifier: BSD-2-Clause
/* Part 1: an enclave of your own, which looks at memory that it has never written. */
#include "victim.h"

int main(void)
{
	char bytes[16] = {}, digits[33];

	/* The lab ends the ward between these two. */
	say("attack: ready\n");
	getchar();

	/* TODO: steps 2 to 4. Print each find like this. */
	say("attack: found %s\n", spell(digits, bytes, sizeof(bytes)));
	return 0;
}
