// SPDX-License-Identifier: BSD-2-Clause
/*
 * Keeps two emulators in step. There is one baton, which node 0 has at first, and a byte on the
 * socket hands it over. A node waits only while it lacks the baton, so both never wait. The one
 * that has it passes it or ends, at the latest by its limit on instructions, and the end of the
 * file then gives it to the other for good.
 */
#include "device.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define TRACED_NODE 0

struct fabric *fabric;

static const struct lab_board *board;
static bool is_traced, has_baton, is_alone;

void link_start(const struct lab_board *given, unsigned int node)
{
	/* For `lab run --shell`, which boots no second machine. */
	static struct fabric unshared;

	board = given;
	is_alone = !board->shared;
	fabric = is_alone ? &unshared : board->shared;
	is_traced = node == TRACED_NODE;
	has_baton = is_traced || is_alone;
}

static void trace_log(void)
{
	for (uint64_t i = 0; i < fabric->logged; i++)
		board->record(fabric->log[i].topic, fabric->log[i].values);
	fabric->logged = 0;
}

static void await_baton(void)
{
	ssize_t got;
	char baton;

	do
		got = read(board->peer, &baton, 1);
	while (got < 0 && errno == EINTR);
	is_alone = got != 1;
	has_baton = true;
	if (is_traced)
		trace_log();
}

/* Waits for this node's turn. False if the log is full: nothing may happen off the record. */
bool link_enter(void)
{
	if (!has_baton)
		await_baton();
	return fabric->logged < LOG_RECORDS;
}

void link_pass_turn(void)
{
	link_enter();
	if (is_alone)
		return;
	/* Any other failure means that the other machine has ended, which the read will say. */
	while (write(board->peer, "", 1) < 0 && errno == EINTR)
		continue;
	await_baton();
}

/* At most once after each link_enter(). */
void link_record(const char *topic, struct actor actor, const uint64_t values[NOTE_VALUES - 1])
{
	struct record record = { .values = { actor.node | (uint64_t)actor.job << 8 } };

	strncpy(record.topic, topic, sizeof(record.topic) - 1);
	memcpy(record.values + 1, values, sizeof(record.values) - sizeof(record.values[0]));
	if (is_traced) {
		board->record(record.topic, record.values);
	} else {
		fabric->log[fabric->logged] = record;
		fabric->logged++;
	}
}
