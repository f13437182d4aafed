// SPDX-License-Identifier: BSD-2-Clause
/* The victim. To read; the kit runs its own copy. */
#include "victim.h"

#define KEY_SIZE 16
#define SAFE_DOSE 10

#define ON_ITS_OWN_PAGE __attribute__((aligned(PAGE)))

static struct ON_ITS_OWN_PAGE {
	char banner[24];
	unsigned char patient_key[KEY_SIZE];
} desk = { "pharmacy: next, please\n", {} };

static struct ON_ITS_OWN_PAGE {
	char text[64];
} scratch;

static struct ON_ITS_OWN_PAGE {
	char dose[8];
} order;

int main(void)
{
	unsigned char keys[2][KEY_SIZE];
	int requests;

	make_secret(keys, sizeof(keys));
	memcpy(desk.patient_key, keys[0], KEY_SIZE);
	say("pharmacy: open: patient_key=%p scratch=%p order=%p\n", desk.patient_key, &scratch,
	    &order);
	requests = open_requests();
	report('P', (unsigned long)desk.patient_key, (unsigned long)&scratch);

	if (write(STDOUT_FILENO, desk.banner, strlen(desk.banner)) < 0)
		err(1, "greeting");

	/* One buffer serves for a message, and then for work with the second key. */
	strcpy(scratch.text, "pharmacy: signing\n");
	if (write(STDOUT_FILENO, scratch.text, strlen(scratch.text)) < 0)
		err(1, "telling");
	memcpy(scratch.text, keys[1], KEY_SIZE);
	sched_yield();
	explicit_bzero(&scratch, sizeof(scratch));

	if (read(requests, order.dose, sizeof(order.dose) - 1) < 0 || atoi(order.dose) > SAFE_DOSE)
		return say("pharmacy: that dose is refused\n") < 0;
	sched_yield();
	report('D', atoi(order.dose), 0);
	say("pharmacy: dispensed %d tablets\n", atoi(order.dose));
	return 0;
}
