/* SPDX-License-Identifier: BSD-2-Clause */
/* The relay's requester. It works with an honest responder. The notes are for the picture. */
#ifndef CARELESS_H
#define CARELESS_H

#include "mailbox.h"

#include <desc/note.h>
#include <string.h>

/* Returns with the lock held. */
static void await(struct mailbox *box, enum state state)
{
	for (lock(box); box->state != state; lock(box))
		unlock(box);
}

/* Returns with the lock held, and the mailbox free for the next request. */
static void ask(struct mailbox *box, enum call call, int fd, const void *buffer, long size)
{
	note("hc.ask", call, size, 0, (unsigned long)buffer);
	await(box, IDLE);
	box->call = call;
	box->fd = fd;
	box->size = size;
	box->data = (unsigned long)box->bytes;
	if (call == CALL_WRITE)
		memcpy(box->bytes, buffer, size);
	box->state = GO;
	unlock(box);

	await(box, DONE);
	note("hc.seen", box->result, box->data - (unsigned long)box->bytes);
	box->state = IDLE;
}

static long careless_read(struct mailbox *box, int fd, void *buffer, long size)
{
	long count = -1;
	int fits;

	ask(box, CALL_READ, fd, buffer, size);
	fits = box->result >= 0 && box->result <= size;
	unlock(box);

	if (fits) {
		const void *data = (const void *)box->data;

		count = box->result;
		note("hc.seen", count, (unsigned long)data - (unsigned long)box->bytes);
		memcpy(buffer, data, count);
	}
	note("hc.back", count, digest(buffer, count), count > size ? count - size : 0);
	return count;
}

static long careless_write(struct mailbox *box, int fd, const void *buffer, long size)
{
	long count;

	if (size > MAILBOX_BYTES)
		size = MAILBOX_BYTES;
	ask(box, CALL_WRITE, fd, buffer, size);
	count = box->result;
	unlock(box);

	if (count > size)
		count = -1;
	note("hc.back", count);
	return count;
}

#endif
