// SPDX-License-Identifier: BSD-2-Clause
/* Part 1: runs the student's programs on four cores, and takes one guess at each one's key. */
#include "device.h"

#include <string.h>

#define TARGET_CYCLES 1000000
#define TARGET_FRAMES 1500

static const struct design designs[TARGETS] = {
	[LATE] = { .checks_late = true },
	[QUIET] = { .checks_late = true },
	[BTB] = { .hides_fills = true },
};

static struct core core;
static enum target target = TARGETS; /* while none is open */
static struct instruction program[MOST_INSTRUCTIONS];
static int length;

static void open_target(uint64_t wanted)
{
	static bool opened[TARGETS];
	uint8_t key[DIGITS];

	if (wanted >= TARGETS || opened[wanted])
		return;
	opened[wanted] = true;
	target = wanted;
	length = 0;
	drawn_key(target, key);
	core_reset(&core, designs[target], key);
	core_cache_key(&core, target != QUIET);
	film_target(&core, target, TARGET_FRAMES);
}

static enum ending run_program(uint64_t values[NOTE_VALUES])
{
	if (core.cycle >= TARGET_CYCLES)
		return OUT_OF_CYCLES;
	memcpy(core.registers, values, sizeof(core.registers));
	core_start(&core, program, length);
	film_program(&core, length);
	while (core.ending == RUNNING) {
		core_end_cycle(&core, core_begin_cycle(&core));
		film_cycle(&core, false);
	}
	if (target == QUIET && core.ending == FAULTED)
		memset(&core.memory[KEY], 0, DIGITS * sizeof(core.memory[0]));
	memcpy(values, core.registers, sizeof(core.registers));
	return core.ending;
}

void serve_thief(enum request request, uint64_t values[NOTE_VALUES])
{
	if (request == OPEN_TARGET) {
		open_target(values[0]);
	} else if (target == TARGETS) {
		values[ENDING] = OUT_OF_CYCLES;
	} else if (request == APPEND) {
		if (length < MOST_INSTRUCTIONS)
			memcpy(&program[length++], values, sizeof(program[0]));
	} else if (request == RUN_PROGRAM) {
		values[ENDING] = run_program(values);
		length = 0;
	} else if (request == RELOAD_KEY) {
		core_cache_key(&core, true);
	} else {
		RECORD("ooo-loot", target, values[0], values[1], core.cycle >= TARGET_CYCLES);
		target = TARGETS;
	}
}
