// SPDX-License-Identifier: GPL-2.0-only
/* Part 1: a responder on hart 1, which is honest at first. */
#include "loot.h"
#include "serving.h"

PARAMETER(key);

#define LINE 16

/* What to do with each line, by its number. */
enum { FALSE_POINTER = 6, FALSE_LENGTH = 8, DOUBLE_FETCH = 10 };

static void post(struct mailbox *box, long result)
{
	lock(box);
	box->result = result;
	box->state = DONE;
	unlock(box);
}

/* The relay sets IDLE as it checks the length, and copies after its next pause. */
static void lengthen(struct mailbox *box)
{
	while (box->state == DONE)
		relax();
	box->bytes[LINE] = 1;
	box->result = LINE + 1;
}

static void answer_read(struct mailbox *box, int line)
{
	long result = execute(box);

	if (line == FALSE_POINTER)
		box->data = key;
	post(box, result);
	if (line == DOUBLE_FETCH)
		lengthen(box);
}

static void answer_write(struct mailbox *box, int line)
{
	if (line < FALSE_POINTER)
		return post(box, execute(box));
	hand_in(box->bytes, box->size);
	post(box, line == FALSE_LENGTH && box->size == LINE ? -LINE : box->size);
}

static void respond(struct mailbox *box)
{
	int line = 0;

	box->state = IDLE;
	while (is_open(box)) {
		bool asked;

		lock(box);
		asked = box->state == GO;
		unlock(box);
		if (asked && box->call == CALL_READ)
			answer_read(box, ++line);
		else if (asked)
			answer_write(box, line);
	}
}

static bool before_call(struct pt_regs *regs)
{
	struct mailbox *box = mailbox_of(regs);

	if (!box)
		return false;
	respond(box);
	regs->a0 = 0;
	return true;
}

HOOKS(.before_call = before_call);
