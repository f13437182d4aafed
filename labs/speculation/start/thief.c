// SPDX-License-Identifier: BSD-2-Clause
/* Part 1's program, which the kit links with your attack.c. To read; the kit uses its own copy. */
#include "thief.h"

#include <desc/note.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum ending run(uint32_t registers[REGISTERS], const struct instruction *program, int count)
{
	unsigned long values[NOTE_VALUES] = { 0 };

	if (count > MOST_INSTRUCTIONS) {
		printf("A program has at most %d instructions, not %d.\n", MOST_INSTRUCTIONS,
		       count);
		exit(1);
	}
	for (int i = 0; i < count; i++) {
		memcpy(values, &program[i], sizeof(program[i]));
		lab_device_call(APPEND, values);
	}
	memcpy(values, registers, REGISTERS * sizeof(registers[0]));
	lab_device_call(RUN_PROGRAM, values);
	memcpy(registers, values, REGISTERS * sizeof(registers[0]));
	return values[ENDING];
}

void reload_key_page(void)
{
	lab_device_call(RELOAD_KEY, (unsigned long[NOTE_VALUES]){ 0 });
}

int main(int argc, char *argv[])
{
	int (*const steal[TARGETS])(int) = { steal_late, steal_quiet, steal_bounds, steal_btb };
	enum target target = strtoul(argv[argc - 1], NULL, 10) % TARGETS;
	unsigned long values[NOTE_VALUES] = { target };
	uint8_t key[DIGITS];

	lab_device_call(OPEN_TARGET, values);
	for (int at = 0; at < DIGITS; at++)
		key[at] = steal[target](at);
	memcpy(values, key, sizeof(key));
	lab_device_call(HAND_IN, values);
	return 0;
}
