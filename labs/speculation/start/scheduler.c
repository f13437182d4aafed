// SPDX-License-Identifier: BSD-2-Clause
/* Part 2's program, which the kit links with your wakeup.c. To read; the kit uses its own copy. */
#include "requests.h"
#include "wakeup.h"

#include <desc/note.h>
#include <stdlib.h>

static unsigned long answer_to(enum policy policy, const unsigned long question[NOTE_VALUES])
{
	struct slot rob[ROB_SIZE];
	int count = question[COUNT];
	unsigned long woken = 0;

	for (int at = 0; at < count; at++)
		rob[at] = (struct slot){ question[KINDS] >> 4 * at & 15, question[DONE] >> at & 1 };
	for (int at = 0; at < count; at++)
		if (question[ASKED] >> at & 1 && may_wake(policy, rob, count, at))
			woken |= 1UL << at;
	return woken;
}

int main(int argc, char *argv[])
{
	enum policy policy = atoi(argv[argc - 1]);
	unsigned long values[NOTE_VALUES] = { policy };

	lab_device_call(OPEN_POLICY, values);
	while (values[ASKED]) {
		values[0] = answer_to(policy, values);
		lab_device_call(ANSWER, values);
	}
	return 0;
}
