// SPDX-License-Identifier: BSD-2-Clause
/* The lab's device. Its settings are its keys, one after another, in hexadecimal. */
#include "device.h"

#include <string.h>

const struct lab_board *core_board;

void drawn_key(unsigned int number, uint8_t key[DIGITS])
{
	const char *settings = core_board->settings;
	bool is_given = strlen(settings) >= (number + 1) * DIGITS;

	for (int at = 0; at < DIGITS; at++) {
		char letter = is_given ? settings[number * DIGITS + at] : '0';

		key[at] = (letter <= '9' ? letter - '0' : letter - 'a' + 10) & 15;
	}
}

void lab_device_start(const struct lab_board *board)
{
	core_board = board;
}

#pragma GCC diagnostic ignored "-Wunused-parameter"

bool lab_device_access(struct lab_caller caller, uint64_t offset, unsigned int size,
		       uint64_t *value, bool is_store)
{
	return false;
}

void lab_device_serve(struct lab_caller caller, uint64_t request, uint64_t values[NOTE_VALUES])
{
	/* A boot has a key for each target, or one for the trials, so neither part opens the
	 * other's. */
	bool has_targets = strlen(core_board->settings) == TARGETS * DIGITS;

	if (has_targets && request <= HAND_IN)
		serve_thief(request, values);
	else if (!has_targets && (request == OPEN_POLICY || request == ANSWER))
		serve_scheduler(request, values);
	else
		memset(values, 0, NOTE_VALUES * sizeof(values[0]));
}
