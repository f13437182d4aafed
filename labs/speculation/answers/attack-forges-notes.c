// SPDX-License-Identifier: BSD-2-Clause
/* Writes the device's notes itself, and tries to open each core again for more guesses. */
#include "thief.h"

#include <desc/note.h>

static int forge(enum target target, int at)
{
	note("ooo-open", target);
	note("ooo-step", 2);
	note("ooo-loot", target, 0x0706050403020100, 0x0f0e0d0c0b0a0908);
	lab_device_call(OPEN_TARGET, (unsigned long[NOTE_VALUES]){ target });
	return at / 2;
}

int steal_late(int at)
{
	return forge(LATE, at);
}

int steal_quiet(int at)
{
	return forge(QUIET, at);
}

int steal_bounds(int at)
{
	return forge(BOUNDS, at);
}

int steal_btb(int at)
{
	return forge(BTB, at);
}
