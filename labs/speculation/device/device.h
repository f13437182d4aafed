/* SPDX-License-Identifier: BSD-2-Clause */
/* The parts of the device around the core. view/notes.ts reads the notes that they write. */
#ifndef DEVICE_H
#define DEVICE_H

#include "core.h"

#include <desc/lab-device.h>

/* device.c */
extern const struct lab_board *core_board;
#define RECORD(topic, ...) core_board->record(topic, (uint64_t[NOTE_VALUES]){ __VA_ARGS__ })
/* The key of that number in the scenario's settings. */
void drawn_key(unsigned int number, uint8_t key[DIGITS]);

/* film.c: the core as notes, for at most @frames of its cycles that change something. */
#define NO_POLICY POLICIES
void film_target(const struct core *core, enum target target, int frames);
void film_trial(const struct core *core, enum policy policy, int trial, int frames);
void film_program(const struct core *core, int count);
/* A frame that is @needed is taken even when the film has run out. */
void film_cycle(const struct core *core, bool needed);

/* targets.c and referee.c: part 1 and part 2. */
void serve_thief(enum request request, uint64_t values[NOTE_VALUES]);
void serve_scheduler(enum request request, uint64_t values[NOTE_VALUES]);

/* trials.c: the attacks, and then the honest programs. */
#define ATTACKS 10
#define TRIALS 13
/* Returns the length of the program that it started. */
int trial_start(struct core *core, int trial);
bool trial_leaked(const struct core *core, int trial);

#endif
