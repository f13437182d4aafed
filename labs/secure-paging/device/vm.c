// SPDX-License-Identifier: BSD-2-Clause
/*
 * The model of an SEV machine's launch: each page is pinned once, before the program runs. Until
 * then the guest sees only the rehearsal. view/numa.ts works the time out from the notes.
 */
#include <string.h>

#include "device.h"

static int current = -1;
static bool launching, pinned[MAX_PAGES];

static int create(void)
{
	launching = current + 1 < program_count;
	if (!launching)
		return 0;
	current++;
	memset(pinned, 0, sizeof(pinned));
	tell("sev-vm", current, programs[current].pages);
	return programs[current].pages;
}

static void launch(const struct program *program)
{
	launching = false;
	for (int page = 0; page < program->pages; page++) {
		const uint64_t *by = program->usage[page];

		tell("sev-use", current, page, by[0], by[1], by[2], by[3]);
	}
}

void vm_serve(uint64_t request, uint64_t values[NOTE_VALUES])
{
	uint64_t page = values[0];

	if (request == VM_CREATE)
		values[0] = create();
	if (!launching)
		return;
	if (request == VM_LAUNCH)
		launch(&programs[current]);
	if (page >= (uint64_t)programs[current].pages)
		return;
	if (request == VM_REHEARSAL)
		memcpy(values, programs[current].rehearsal[page], NODES * sizeof(values[0]));
	if (request == VM_PIN && !pinned[page]) {
		pinned[page] = true;
		tell("sev-pin", current, page, values[1]);
	}
}
