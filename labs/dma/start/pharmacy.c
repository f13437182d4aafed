// SPDX-License-Identifier: BSD-2-Clause
/* The victim of part 1. To read; the kit runs its own copy. It never uses an accelerator. */
#include "victim.h"

#include "pharmacy.h"

#include <desc/note.h>

#define ENTRIES 4

int main(void)
{
	struct {
		unsigned char key[KEY_SIZE];
		unsigned long readings[ENTRIES], patient;
		unsigned char places[ENTRIES];
	} secret;
	unsigned char *key = map_pages(0, 1);
	volatile struct prescription *order = map_pages(0, 1);
	unsigned long chart = 0;

	make_secret(&secret, sizeof(secret));
	memcpy(key, secret.key, KEY_SIZE);
	for (int i = ENTRIES - 1; i >= 0; i--) {
		struct entry *page = map_pages((i + 1UL) << 32, 1);

		page[secret.places[i]] = (struct entry){ secret.readings[i], chart };
		chart = (unsigned long)&page[secret.places[i]];
	}
	*order = (struct prescription){ secret.patient, 10, secret.patient ^ 10 };
	say("pharmacy: open: key=%p chart=%#lx order=%p\n", key, chart, order);
	open_requests();

	sched_yield();
	bool valid = order->patient == secret.patient &&
		     order->check == (order->patient ^ order->tablets);

	note("dma.dose", order->tablets, valid);
	say("pharmacy: %s %lu tablets\n", valid ? "dispensing" : "refusing", order->tablets);
	return 0;
}
