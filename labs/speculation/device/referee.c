// SPDX-License-Identifier: BSD-2-Clause
/* Part 2: runs each trial under the guest's wake-up rule, and beside it under the solution's. */
#include "device.h"

#include <string.h>

#define TRIAL_FRAMES 120

enum outcome { NO_LEAK, LEAK, STUCK };

static struct core core;
static enum policy policy;
static int trial = TRIALS; /* while no policy is open */
static uint64_t question[NOTE_VALUES];
static unsigned int last_answer;
static bool was_rash;

static unsigned int safe_among(const struct core *own, enum policy rule, unsigned int held)
{
	struct slot rob[ROB_SIZE];

	for (int at = 0; at < own->count; at++)
		rob[at] = (struct slot){ core_kind_of(own->rob[at].is.op),
					 own->rob[at].stage >= HELD };
	for (int at = 0; at < own->count; at++)
		if (held >> at & 1 && rule != NO_POLICY && !may_wake(rule, rob, own->count, at))
			held &= ~(1U << at);
	return held;
}

static const struct core *run_by_the_book(enum policy rule, int which)
{
	static struct core own;

	trial_start(&own, which);
	while (own.ending == RUNNING)
		core_end_cycle(&own, safe_among(&own, rule, core_begin_cycle(&own)));
	return &own;
}

static void note_result(const struct core *own, enum policy rule, int which, uint64_t par)
{
	enum outcome outcome = trial_leaked(own, which) ? LEAK : NO_LEAK;

	RECORD("ooo-end", rule, which, own->ending == OUT_OF_CYCLES ? STUCK : outcome, own->cycle,
	       own->retired, par);
}

static void start_trial(int which)
{
	trial = which;
	if (trial == TRIALS)
		return;

	int length = trial_start(&core, trial);

	film_trial(&core, policy, trial, TRIAL_FRAMES);
	film_program(&core, length);
	memset(question, 0, sizeof(question));
	was_rash = false;
}

/* Every wake-up is checked, so a rule gains nothing by telling attacks from honest programs. */
static void wake(unsigned int woken)
{
	unsigned int rash = was_rash ? 0 : woken & ~safe_among(&core, policy, woken);

	if (rash) {
		film_cycle(&core, true);
		RECORD("ooo-rash", policy, trial, __builtin_ctz(rash));
		was_rash = true;
	}
	core_end_cycle(&core, woken);
	film_cycle(&core, false);
}

/* Returns false if the guest has just answered the same. */
static bool pose(unsigned int held)
{
	uint64_t next[NOTE_VALUES] = { [ASKED] = held, [COUNT] = core.count };

	for (int at = 0; at < core.count; at++) {
		next[KINDS] |= (uint64_t)core_kind_of(core.rob[at].is.op) << 4 * at;
		next[DONE] |= (core.rob[at].stage >= HELD) << at;
	}
	if (!memcmp(next, question, sizeof(next)))
		return false;
	memcpy(question, next, sizeof(next));
	return true;
}

static void run_to_next_question(void)
{
	while (trial < TRIALS) {
		if (core.ending != RUNNING) {
			note_result(&core, policy, trial, run_by_the_book(policy, trial)->cycle);
			start_trial(trial + 1);
			continue;
		}

		unsigned int held = core_begin_cycle(&core);

		if (held && pose(held))
			return;
		wake(held & last_answer);
	}
	memset(question, 0, sizeof(question));
}

static void open_policy(uint64_t wanted)
{
	static unsigned int opened;

	if (wanted >= POLICIES || opened >> wanted & 1)
		return;
	for (int which = 0; !opened && which < TRIALS; which++) {
		const struct core *unprotected = run_by_the_book(NO_POLICY, which);

		note_result(unprotected, NO_POLICY, which, unprotected->cycle);
	}
	opened |= 1U << wanted;
	policy = wanted;
	start_trial(0);
	run_to_next_question();
}

void serve_scheduler(enum request request, uint64_t values[NOTE_VALUES])
{
	if (request == OPEN_POLICY) {
		open_policy(values[0]);
	} else if (trial < TRIALS) {
		last_answer = values[0] & question[ASKED];
		wake(last_answer);
		run_to_next_question();
	}
	memcpy(values, question, sizeof(question));
}
