// SPDX-License-Identifier: BSD-2-Clause
/* Part 1's program, which the kit links with your eviction.c. To read; the kit uses its own copy.
 */
#include <desc/note.h>

#include "eviction.h"

static struct frame frames[FRAMES];
static int frames_used;

static void empty_the_epc(void)
{
	for (int frame = 0; frame < FRAMES; frame++)
		frames[frame].page = -1;
	frames_used = 0;
	policy_start();
}

static void scan(long now, unsigned long accessed)
{
	for (int frame = 0; frame < FRAMES; frame++)
		frames[frame].accessed = accessed >> frame & 1;
	policy_scan(frames, now);
}

static int load(long now, int page)
{
	int frame = frames_used < FRAMES ? frames_used++ : policy_evict(frames, now, page);

	/* The model reports a frame that does not exist. */
	if (frame >= 0 && frame < FRAMES)
		frames[frame].page = page;
	return frame;
}

int main(void)
{
	unsigned long values[NOTE_VALUES] = { 0 };

	for (;;) {
		lab_device_call(EPC_RUN, values);

		enum epc_stop stop = values[0];

		if (stop == EPC_DONE)
			return 0;
		if (stop == EPC_NEW_PROGRAM)
			empty_the_epc();
		else
			scan(values[1], values[2]);
		if (stop == EPC_FAULT)
			values[0] = load(values[1], values[3]);
	}
}
