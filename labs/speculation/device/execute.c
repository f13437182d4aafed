// SPDX-License-Identifier: BSD-2-Clause
/* The back end: starts each instruction whose operands have been broadcast, the oldest first. */
#include "core.h"

#define MULTIPLY_CYCLES 3

struct operand {
	uint32_t value;
	bool ready, secret;
};

enum kind core_kind_of(enum op op)
{
	switch (op) {
	case OP_ADD ... OP_MULTIPLY:
	case OP_CLOCK:
		return KIND_ARITHMETIC;
	case OP_LOAD:
		return KIND_LOAD;
	case OP_SPECIAL:
		return KIND_SPECIAL;
	case OP_STORE:
		return KIND_STORE;
	case OP_IF_BELOW:
	case OP_UNLESS_BELOW:
		return KIND_BRANCH;
	case OP_JUMP:
		return KIND_JUMP;
	default:
		return KIND_OTHER;
	}
}

void core_fill(struct core *core, uint32_t address, uint64_t when)
{
	if (when < core->cached_at[address / LINE])
		core->cached_at[address / LINE] = when;
}

void core_cache_key(struct core *core, bool cached)
{
	for (int at = 0; at < DIGITS; at += LINE)
		core->cached_at[(KEY + at) / LINE] = cached ? 0 : ABSENT;
}

/* Renaming, by search: a register is the result of the nearest older instruction that writes it. */
static struct operand operand_of(const struct core *core, int at, int reg)
{
	while (reg != R0 && at--) {
		const struct entry *older = &core->rob[at];

		if (older->is.d == reg)
			return (struct operand){ older->value, older->stage == FINISHED,
						 older->secret };
	}
	return (struct operand){ core->registers[reg], true, core->secret_in[reg] };
}

static bool is_privileged(const struct core *core, const struct entry *entry)
{
	return core->design.trusts_program || core_is_enclave(entry->pc);
}

/* A store that has no address yet is passed by, on the bet that it goes elsewhere. */
static const struct entry *store_before(const struct core *core, int at, uint32_t address)
{
	while (at--) {
		const struct entry *older = &core->rob[at];

		if (older->is.op == OP_STORE && older->stage == FINISHED &&
		    older->address == address)
			return older;
	}
	return 0;
}

static void load(struct core *core, int at)
{
	struct entry *entry = &core->rob[at];
	const struct entry *store = store_before(core, at, entry->address);
	bool is_key = entry->address >= KEY && entry->address < KEY + DIGITS;
	uint64_t arrives = core->cached_at[entry->address / LINE];

	entry->done_at = core->cycle + HIT_CYCLES;
	if (entry->faults && !(core->design.checks_late && arrives <= core->cycle)) {
		core->steps |= is_key << KEY_WITHHELD;
		return;
	}
	if (store) {
		entry->value = store->value;
		entry->secret |= store->secret;
		return;
	}
	if (arrives == ABSENT) {
		arrives = core->cycle + MISS_CYCLES;
		if (!core->design.hides_fills) {
			core_fill(core, entry->address, arrives);
			core->steps |= entry->secret << SENT_BY_CACHE;
		}
	}
	if (arrives > entry->done_at)
		entry->done_at = arrives;
	entry->value = core->memory[entry->address];
	entry->secret |= is_key;
	core->steps |= is_key << KEY_READ;
}

static uint32_t compute(enum op op, uint32_t a, uint32_t b)
{
	switch (op) {
	case OP_ADD:
		return a + b;
	case OP_AND:
		return a & b;
	case OP_XOR:
		return a ^ b;
	case OP_SHIFT:
		return a << b % 32;
	default:
		return a * b;
	}
}

static void execute(struct core *core, int at, uint32_t a, uint32_t b)
{
	struct entry *entry = &core->rob[at];
	struct instruction is = entry->is;

	entry->stage = EXECUTING;
	entry->done_at = core->cycle + (is.op == OP_MULTIPLY ? MULTIPLY_CYCLES : 1);
	entry->address = (a + is.n) % MEMORY_WORDS;
	if (is.op == OP_LOAD || is.op == OP_STORE)
		entry->faults = entry->address >= PRIVATE && !is_privileged(core, entry);

	switch (is.op) {
	case OP_ADD ... OP_MULTIPLY:
		entry->value = compute(is.op, a, b + is.n);
		break;
	case OP_LOAD:
		load(core, at);
		break;
	case OP_SPECIAL:
		entry->faults = !is_privileged(core, entry);
		entry->secret = !entry->faults || core->design.checks_late;
		entry->value = entry->secret ? core->special : 0;
		break;
	case OP_CLOCK:
		entry->value = core->cycle;
		break;
	case OP_STORE:
		entry->value = b;
		break;
	case OP_IF_BELOW:
	case OP_UNLESS_BELOW:
		entry->taken = (a < b) == (is.op == OP_IF_BELOW);
		entry->target = entry->taken ? core_landing(entry->pc, is.n) : entry->pc + 1;
		break;
	case OP_JUMP:
		entry->target = core_landing(entry->pc, a);
		break;
	}
}

void core_issue(struct core *core)
{
	for (int at = 0, issued = 0; at < core->count && issued < WIDTH; at++) {
		struct entry *entry = &core->rob[at];

		if (entry->stage != WAITING || (at > 0 && core_is_barrier(entry->is.op)))
			continue;

		struct operand a = operand_of(core, at, entry->is.a);
		struct operand b = operand_of(core, at, entry->is.b);

		if (!a.ready || !b.ready)
			continue;
		entry->secret = a.secret || b.secret;
		execute(core, at, a.value, b.value);
		issued++;
	}
}
