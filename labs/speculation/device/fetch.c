// SPDX-License-Identifier: BSD-2-Clause
/* The front end: follows the predictors, right or wrong. */
#include "core.h"

#define NOWHERE (CODE_SIZE - 1) /* holds a HALT */

bool core_is_enclave(unsigned int pc)
{
	return pc >= LOOKUP && pc < DISPATCH;
}

bool core_is_barrier(enum op op)
{
	return op == OP_HALT || op == OP_CLOCK || op == OP_FLUSH;
}

uint8_t core_landing(unsigned int pc, uint32_t target)
{
	bool breaks_in = core_is_enclave(target) && !core_is_enclave(pc) && target != LOOKUP &&
			 target != ROUTE;

	return target >= CODE_SIZE || breaks_in ? NOWHERE : target;
}

static uint8_t predict(struct core *core, struct instruction is)
{
	uint8_t pc = core->pc;

	switch (is.op) {
	case OP_IF_BELOW:
	case OP_UNLESS_BELOW:
		return core->counters[pc] >= 2 ? core_landing(pc, is.n) : pc + 1;
	case OP_JUMP:
		return core->btb[pc];
	case OP_CALL:
		core->link = pc + 1;
		return core_landing(pc, is.n);
	case OP_GOTO:
		return core_landing(pc, is.n);
	case OP_RETURN:
		return core->link;
	default:
		return pc + 1;
	}
}

void core_fetch(struct core *core)
{
	if (core->cycle < core->fetch_at)
		return;
	for (int i = 0; i < WIDTH && core->count < ROB_SIZE; i++) {
		if (core->count && core_is_barrier(core->rob[core->count - 1].is.op))
			return;

		struct entry *entry = &core->rob[core->count++];

		*entry = (struct entry){
			.is = core->code[core->pc],
			.stage = WAITING,
			.pc = core->pc,
			.link = core->link,
		};
		core->pc = entry->predicted = entry->target = predict(core, entry->is);
	}
}
