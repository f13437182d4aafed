// SPDX-License-Identifier: BSD-2-Clause
/* How a guest reaches the fabric. The settings are "NODE INSPECTOR": a number, and an enclave's. */
#include "device.h"

#include <stdio.h>
#include <string.h>

static unsigned int node, inspector;

void lab_device_start(const struct lab_board *board)
{
	sscanf(board->settings, "%u %u", &node, &inspector);
	link_start(board, node);
}

/* A job's enclaves have the same number on each node. */
static struct actor actor_of(struct lab_caller caller)
{
	return (struct actor){ node, caller.enclave && caller.enclave == inspector ?
					     INSPECTOR :
					     caller.enclave };
}

bool lab_device_access(struct lab_caller caller, uint64_t offset, unsigned int size,
		       uint64_t *value, bool is_store)
{
	return link_enter() &&
	       dmpu_access(actor_of(caller), is_store ? WRITE : READ, offset, size, value);
}

static void serve_in_turn(struct actor actor, uint64_t call, uint64_t values[NOTE_VALUES])
{
	uint64_t first = values[0], word = values[2];
	struct entry entry = { 0 };

	switch (call) {
	case CALL_ACCESS:
		values[0] = (first == READ || first == WRITE || first == EXECUTE) &&
			    dmpu_access(actor, first, values[1], sizeof(word), &word);
		values[1] = word;
		break;
	case CALL_ZERO:
		values[0] = dmpu_zero(actor, first, values[1]);
		break;
	case CALL_READ_ENTRY:
		if (first < SLOTS)
			entry = fabric->table[first];
		values[0] = entry.base;
		values[1] = entry.size;
		values[2] = rule_of(entry);
		break;
	case CALL_WRITE_ENTRY:
		values[0] = dmpu_update(actor, first, entry_from(values[1], values[2], values[3]));
		break;
	default:
		mailbox_serve(actor, call, values);
	}
}

void lab_device_serve(struct lab_caller caller, uint64_t call, uint64_t values[NOTE_VALUES])
{
	if (call == CALL_NODE)
		values[0] = node;
	else if (call == CALL_PASS_TURN)
		link_pass_turn();
	else if (link_enter())
		serve_in_turn(actor_of(caller), call, values);
	else
		memset(values, 0, NOTE_VALUES * sizeof(values[0]));
}
