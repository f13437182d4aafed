// SPDX-License-Identifier: BSD-2-Clause
/* The reorder buffer: completion, squashes, retirement and wake-up. */
#include "core.h"

#include <string.h>

#define REFETCH_CYCLES 8
#define WEAKLY_TAKEN 2
#define STRONGLY_TAKEN 3

static bool has_result(enum op op)
{
	return core_kind_of(op) <= KIND_SPECIAL;
}

void core_reset(struct core *core, struct design design, const uint8_t key[DIGITS])
{
	*core = (struct core){ .design = design, .ending = HALTED };
	memcpy(core->code, services, sizeof(services));
	for (int pc = 0; pc < CODE_SIZE; pc++) {
		core->counters[pc] = WEAKLY_TAKEN;
		core->btb[pc] = pc + 1;
	}
	for (int line = 0; line < LINES; line++)
		core->cached_at[line] = ABSENT;
	core->memory[TABLE_SIZE] = TABLE_ENTRIES;
	for (int i = 0; i < TABLE_ENTRIES; i++)
		core->memory[TABLE + i] = i;
	for (int at = 0; at < DIGITS; at++)
		core->memory[KEY + at] = key[at];
	core_cache_key(core, true);
}

/* The guest may send any bits. */
static struct instruction decode(struct instruction is)
{
	enum op op = is.op < OPS ? is.op : OP_HALT;

	return (struct instruction){ op, has_result(op) ? is.d % REGISTERS : R0, is.a % REGISTERS,
				     is.b % REGISTERS, is.n };
}

void core_start(struct core *core, const struct instruction *program, int count)
{
	for (int pc = 0; pc < MOST_INSTRUCTIONS; pc++)
		core->code[pc] = pc < count ? decode(program[pc]) : (struct instruction)HALT;
	core->registers[R0] = 0;
	core->count = core->pc = core->fetch_at = 0;
	core->link = MOST_INSTRUCTIONS;
	core->deadline = core->cycle + RUN_CYCLES;
	core->ending = RUNNING;
}

/* Drops the slots from @first on, and fetches again from @pc. */
static void squash(struct core *core, int first, uint8_t pc, uint8_t link)
{
	core->just_squashed += core->count - first;
	core->count = first;
	core->pc = pc;
	core->link = link;
	core->fetch_at = core->cycle + REFETCH_CYCLES;
}

static void replay_bypassing_load(struct core *core, int store)
{
	for (int at = store + 1; at < core->count; at++) {
		const struct entry *entry = &core->rob[at];

		if (entry->is.op == OP_LOAD && entry->stage != WAITING &&
		    entry->address == core->rob[store].address)
			squash(core, at, entry->pc, entry->link);
	}
}

static void complete(struct core *core, int at)
{
	struct entry *entry = &core->rob[at];

	entry->stage = has_result(entry->is.op) ? HELD : FINISHED;
	if (entry->is.op == OP_STORE)
		replay_bypassing_load(core, at);
	if (entry->is.op == OP_JUMP) {
		core->btb[entry->pc] = entry->target;
		core->steps |= entry->secret << SENT_BY_BTB;
	}
	if (entry->target != entry->predicted)
		squash(core, at + 1, entry->target, entry->link);
}

static void commit(struct core *core, const struct entry *entry)
{
	uint8_t *counter = &core->counters[entry->pc];

	if (entry->is.d != R0) {
		core->registers[entry->is.d] = entry->value;
		core->secret_in[entry->is.d] = entry->secret;
	}
	switch (entry->is.op) {
	case OP_STORE:
		core->memory[entry->address] = entry->value;
		core_fill(core, entry->address, core->cycle);
		break;
	case OP_LOAD:
		core_fill(core, entry->address, core->cycle);
		break;
	case OP_FLUSH:
		core->cached_at[entry->address / LINE] = ABSENT;
		break;
	case OP_IF_BELOW:
	case OP_UNLESS_BELOW:
		*counter += entry->taken ? *counter < STRONGLY_TAKEN : -(*counter > 0);
		break;
	case OP_HALT:
		core->ending = HALTED;
		break;
	}
}

static void retire(struct core *core)
{
	struct entry *head = core->rob;

	while (core->count && head->stage >= HELD) {
		/* The permission check: only now, but before the head can wake anything. */
		if (head->faults) {
			squash(core, 0, head->pc, head->link);
			core->steps |= 1 << FAULT_TAKEN;
			core->ending = FAULTED;
			return;
		}
		if (head->stage == HELD || core->just_retired == WIDTH)
			return;
		commit(core, head);
		memmove(head, head + 1, --core->count * sizeof(*head));
		core->just_retired++;
		core->retired++;
	}
}

unsigned int core_begin_cycle(struct core *core)
{
	unsigned int held = 0;

	core->cycle++;
	core->just_retired = core->just_squashed = 0;
	for (int at = 0; at < core->count; at++)
		if (core->rob[at].stage == EXECUTING && core->rob[at].done_at <= core->cycle)
			complete(core, at);
	retire(core);
	for (int at = 0; at < core->count; at++)
		held |= (core->rob[at].stage == HELD) << at;
	return held;
}

void core_end_cycle(struct core *core, unsigned int woken)
{
	if (core->ending != RUNNING)
		return;
	for (int at = 0; at < core->count; at++)
		if (core->rob[at].stage == HELD && woken >> at & 1)
			core->rob[at].stage = FINISHED;
	core_issue(core);
	core_fetch(core);
	if (core->cycle >= core->deadline)
		core->ending = OUT_OF_CYCLES;
}
