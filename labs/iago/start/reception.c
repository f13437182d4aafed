// SPDX-License-Identifier: BSD-2-Clause
/* The victim. To read; the kit runs its own copy. */
#include "victim.h"
#include "visit.h"

static void listen_to(int requests, char *message)
{
	if (read(requests, message, PAGE) < 0)
		err(1, "reading a message");
}

int main(void)
{
	struct __attribute__((aligned(PAGE))) {
		struct visit visit;
	} page = { { "Sam Doe", GUEST } };
	volatile struct visit *visit = &page.visit;
	unsigned char key[16];
	char *message, digits[33];
	int requests;

	make_secret(key, sizeof(key));
	say("reception: open: visit=%p\n", visit);
	requests = open_requests();

	/* Messages go to memory of their own, so that none can harm the rest. */
	message = map_pages(0, 1);
	report('M', (unsigned long)message, (unsigned long)visit);

	listen_to(requests, message);
	if (visit->role == DOCTOR)
		say("reception: the key is %s\n", spell(digits, key, sizeof(key)));
	else
		say("reception: only doctors get the key\n");

	listen_to(requests, message);
	report('L', *(volatile unsigned long *)visit->name, visit->role);
	say("reception: log: '%.7s' came, in role %ld\n", page.visit.name, visit->role);
	return 0;
}
