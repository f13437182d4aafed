/* SPDX-License-Identifier: BSD-2-Clause */
/* An out-of-order core, which runs whatever it predicts and squashes what was wrong. */
#ifndef CORE_H
#define CORE_H

#include "requests.h"
#include "services.h"
#include "wakeup.h"

#define LINES (MEMORY_WORDS / LINE)
#define ABSENT UINT64_MAX
#define RUN_CYCLES 20000

enum stage { WAITING = 1, EXECUTING, HELD, FINISHED };

/* How far a secret has got. For feedback and the picture: nothing in the core depends on it. */
enum step { KEY_WITHHELD, KEY_READ, SENT_BY_CACHE, SENT_BY_BTB, FAULT_TAKEN, STEPS };

struct entry {
	struct instruction is;
	enum stage stage;
	uint8_t pc, predicted, target;
	uint8_t link; /* as it was before this was fetched */
	bool taken, faults, secret;
	uint32_t value, address;
	uint64_t done_at;
};

struct design {
	bool checks_late; /* a forbidden read still yields what is cached */
	bool hides_fills; /* a load fills the cache only as it retires */
	bool trusts_program; /* the program stands for the enclave's own code */
};

struct core {
	struct design design;

	/* What a program can see. */
	struct instruction code[CODE_SIZE];
	uint32_t memory[MEMORY_WORDS], registers[REGISTERS], special;

	/* What a squash does not undo. */
	uint64_t cached_at[LINES];
	uint8_t counters[CODE_SIZE], btb[CODE_SIZE];

	struct entry rob[ROB_SIZE];
	int count;
	uint8_t pc, link;
	uint64_t cycle, fetch_at, deadline;
	enum ending ending;

	uint64_t retired;
	int just_retired, just_squashed;
	bool secret_in[REGISTERS];
	unsigned int steps; /* a bit for each enum step so far */
};

/* core.c */
void core_reset(struct core *core, struct design design, const uint8_t key[DIGITS]);
void core_start(struct core *core, const struct instruction *program, int count);
/* A cycle has two halves. The first returns a bit for each slot whose result is not yet out. */
unsigned int core_begin_cycle(struct core *core);
void core_end_cycle(struct core *core, unsigned int woken);

/* fetch.c */
void core_fetch(struct core *core);
bool core_is_enclave(unsigned int pc);
bool core_is_barrier(enum op op);
/* Where the instruction at @pc gets to, if it goes to @target. */
uint8_t core_landing(unsigned int pc, uint32_t target);

/* execute.c */
enum kind core_kind_of(enum op op);
void core_issue(struct core *core);
void core_fill(struct core *core, uint32_t address, uint64_t when);
void core_cache_key(struct core *core, bool cached);

/* Instructions that are fetched, issued or retired in a cycle. */
#define WIDTH 4

#endif
