// SPDX-License-Identifier: BSD-2-Clause
/* The victim. To read; the kit runs its own copy. */
#include "victim.h"

#define KEY_ADDRESS (1UL << 32)

int main(void)
{
	unsigned char secret[16], *key;

	make_secret(secret, sizeof(secret));
	say("archive: open: key=%#lx\n", KEY_ADDRESS);
	open_requests();

	/* The page gets its physical address at the first write, and Linux chooses which. */
	key = map_pages(KEY_ADDRESS, 1);
	memcpy(key, secret, sizeof(secret));
	sched_yield();
	say("archive: the records are sealed\n");
	return 0;
}
