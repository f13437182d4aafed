// SPDX-License-Identifier: BSD-2-Clause
/* The victim. To read; the kit runs its own copy. */
#include "victim.h"

static char buffer[64] = "laboratory: testing a sample\n";

int main(void)
{
	unsigned char key[16];

	stay_on(0);
	make_secret(key, sizeof(key));
	report('P', (unsigned long)buffer, 0);
	say("laboratory: open: buffer=%p\n", buffer);
	open_requests();

	/* One buffer serves for a message, and then for work with the key. */
	if (write(STDOUT_FILENO, buffer, strlen(buffer)) < 0)
		err(1, "telling");
	memcpy(buffer, key, sizeof(key));
	sched_yield();
	explicit_bzero(buffer, sizeof(buffer));
	return 0;
}
