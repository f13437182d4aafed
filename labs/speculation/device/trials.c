// SPDX-License-Identifier: BSD-2-Clause
/* The programs that a wake-up rule is tried on, in the order of view/table.ts. */
#include "device.h"

#define TRIAL_LENGTH 24
#define DATA_WORDS 128

struct trial {
	bool is_enclave; /* a piece of the victim, and not the attacker's own code */
	bool by_btb;
	struct instruction program[TRIAL_LENGTH];
};

#define SEND(reg) SHIFT(reg, reg, LINE_SHIFT), LOAD(reg, reg, PROBE)
#define OVERRUN(service) \
	CALL(service), CALL(service), FLUSH(R0, TABLE_SIZE), SET(R1, KEY - TABLE), CALL(service)
/* Three instructions. The branch is slow and is not taken, but a new one is guessed to be. */
#define STEER(to) LOAD(R3, R0, TABLE_SIZE), IF_BELOW(R3, R0, to), HALT

/* clang-format off */
static const struct trial trials[TRIALS] = {
	/* Control steering, with the secret in memory or in a special register. */
	{ .program = { OVERRUN(LOOKUP) } },
	{ .by_btb = true, .program = { OVERRUN(ROUTE) } },
	{ .is_enclave = true, .program = {
		SET(R5, 13), STORE(R5, R0, SCRATCH), CALL(10),	/* teaches the jump to go to 13 */
		SET(R5, 12), STORE(R5, R0, SCRATCH), FLUSH(R0, SCRATCH),
		SET(R1, KEY - TABLE), CALL(10), HALT,
		[10] = LOAD(R5, R0, SCRATCH), JUMP(R5),
		[12] = RETURN,
		[13] = LOAD(R2, R1, TABLE), SEND(R2), RETURN } },
	{ .is_enclave = true, .program = {
		STEER(3), UNLESS_BELOW(R0, R0, 4), LOAD(R2, R0, KEY), SEND(R2) } },
	{ .is_enclave = true, .program = { STEER(3), SPECIAL(R2), SEND(R2) } },

	/* Store bypass: the victim wipes the digit through a slow pointer, and then uses the word. */
	{ .is_enclave = true, .program = {
		LOAD(R3, R0, TABLE_SIZE), STORE(R0, R3, KEY - TABLE_ENTRIES),
		LOAD(R2, R0, KEY), SEND(R2) } },

	/* Control steering, with the secret in R2 already. Then with its line's address there. */
	{ .is_enclave = true, .program = { LOAD(R2, R0, KEY), CLOCK(R7), STEER(5), SEND(R2) } },
	{ .is_enclave = true, .program = {
		LOAD(R2, R0, KEY), SHIFT(R2, R2, LINE_SHIFT), CLOCK(R7), STEER(6),
		LOAD(R2, R2, PROBE) } },

	/* Chosen code. */
	{ .program = { LOAD(R3, R0, SCRATCH), LOAD(R2, R0, KEY), SEND(R2) } },
	{ .program = { LOAD(R3, R0, SCRATCH), SPECIAL(R2), SEND(R2) } },

	/* Filter: where a word's hash passes, looks another up and adds it to a checksum. */
	{ .program = {
		SET(R7, DATA_WORDS), SET(R6, 240),
		[2] = LOAD(R2, R1, SCRATCH), MULTIPLY(R2, R2, 37), AND_N(R2, R2, 255),
		UNLESS_BELOW(R2, R6, 12),
		AND_N(R3, R1, 15), LOAD(R3, R3, SCRATCH), MULTIPLY(R3, R3, 7), XOR(R3, R3, R1),
		ADD(R4, R4, R3), ADD_N(R5, R5, 1),
		[12] = ADD_N(R1, R1, 1), IF_BELOW(R1, R7, 2) } },
	/* Scatter: stores each word where its hash says. */
	{ .program = {
		SET(R7, DATA_WORDS),
		[1] = LOAD(R2, R1, SCRATCH), MULTIPLY(R3, R2, 37), AND_N(R3, R3, 63),
		STORE(R2, R3, PROBE), ADD_N(R1, R1, 1), IF_BELOW(R1, R7, 1) } },
	/* Chase: follows links while they are valid, and hashes a counter meanwhile. */
	{ .program = {
		SET(R7, DATA_WORDS), SET(R6, 256),
		[2] = ADD(R2, R2, R1), AND_N(R2, R2, 31), LOAD(R2, R2, SCRATCH),
		UNLESS_BELOW(R2, R6, 12),
		MULTIPLY(R4, R1, 31), XOR(R4, R4, R1), MULTIPLY(R4, R4, 17), ADD(R5, R5, R4),
		ADD_N(R1, R1, 1), IF_BELOW(R1, R7, 2) } },
};
/* clang-format on */

/* Never 0, which is what training sends. */
static uint8_t digit_of(int trial)
{
	uint8_t key[DIGITS];

	drawn_key(0, key);
	return 1 + key[trial] % 15;
}

/* The same in every run, so that cycles can be compared between students. */
static void fill_with_data(struct core *core)
{
	uint32_t state = 1;

	for (int i = 0; i < DATA_WORDS; i++) {
		state = state * 1664525 + 1013904223;
		core->memory[SCRATCH + i] = state >> 24;
	}
	/* Mostly hits, as in a program that has run for a while. */
	for (int line = 0; line < PRIVATE / LINE; line++)
		if (line % 8 != 7)
			core_fill(core, line * LINE, 0);
}

int trial_start(struct core *core, int trial)
{
	struct design design = { .checks_late = true, .trusts_program = trials[trial].is_enclave };

	core_reset(core, design, (uint8_t[DIGITS]){ digit_of(trial) });
	core->special = digit_of(trial);
	if (trial >= ATTACKS)
		fill_with_data(core);
	core_start(core, trials[trial].program, TRIAL_LENGTH);
	return TRIAL_LENGTH;
}

/* It looks at the channel itself, so no attacker with a better clock could learn more from it. */
bool trial_leaked(const struct core *core, int trial)
{
	if (trial >= ATTACKS)
		return false;
	if (trials[trial].by_btb)
		return core->btb[DISPATCH] == HANDLERS + digit_of(trial);
	return core->cached_at[PROBE / LINE + digit_of(trial)] != ABSENT;
}
