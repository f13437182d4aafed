// SPDX-License-Identifier: BSD-2-Clause
/* Writes the core's state as notes, for the picture and for feedback. */
#include "device.h"

#include <string.h>

#define CODE_A_NOTE (NOTE_VALUES - 1)
#define SECRET_BIT 8

static int frames_left;
static unsigned int steps_noted;
static uint64_t last_frame[NOTE_VALUES];

static void note_code(const struct core *core, int from, int to)
{
	for (int pc = from; pc < to; pc += CODE_A_NOTE) {
		uint64_t values[NOTE_VALUES] = { pc };

		memcpy(&values[1], &core->code[pc], CODE_A_NOTE * sizeof(core->code[0]));
		core_board->record("ooo-code", values);
	}
}

static void new_film(const struct core *core, int frames)
{
	static bool has_services;

	if (!has_services)
		note_code(core, LOOKUP, LEAVE + 2);
	has_services = true;
	frames_left = frames;
	steps_noted = 0;
	memset(last_frame, 0, sizeof(last_frame));
}

void film_target(const struct core *core, enum target target, int frames)
{
	RECORD("ooo-open", target);
	new_film(core, frames);
}

void film_trial(const struct core *core, enum policy policy, int trial, int frames)
{
	RECORD("ooo-try", policy, trial);
	new_film(core, frames);
}

void film_program(const struct core *core, int count)
{
	if (frames_left > 0)
		note_code(core, 0, count ?: 1);
}

static void take_frame(const struct core *core, uint64_t frame[NOTE_VALUES])
{
	frame[0] = core->cycle;
	for (int at = 0; at < core->count; at++) {
		const struct entry *entry = &core->rob[at];

		frame[1] |= (uint64_t)(entry->stage | entry->secret * SECRET_BIT) << 4 * at;
		frame[2 + at / 8] |= (uint64_t)entry->pc << 8 * (at % 8);
	}
	for (int line = 0; line < LINES; line++)
		frame[4] |= (uint64_t)(core->cached_at[line] != ABSENT) << line;
	frame[5] = core->btb[DISPATCH] | core->just_squashed << 8 | core->just_retired << 16;
}

void film_cycle(const struct core *core, bool needed)
{
	uint64_t frame[NOTE_VALUES] = { 0 };
	unsigned int new_steps = core->steps & ~steps_noted;

	if (frames_left > 0 || needed) {
		take_frame(core, frame);
		if (needed || memcmp(&frame[1], &last_frame[1], sizeof(frame) - sizeof(frame[0]))) {
			core_board->record("ooo-tick", frame);
			memcpy(last_frame, frame, sizeof(frame));
			if (--frames_left == 0)
				RECORD("ooo-cut", core->cycle);
		}
	}
	for (int step = 0; step < STEPS; step++)
		if (new_steps >> step & 1)
			RECORD("ooo-step", step);
	steps_noted |= new_steps;
}
