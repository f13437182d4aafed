// SPDX-License-Identifier: BSD-2-Clause
/* Part 2: the enclave's side of the mailbox. */
#include "requester.h"

#include <stdbool.h>
#include <string.h>
#include <unistd.h>

/* On true, the lock is held. */
static bool claim(struct mailbox *box)
{
	for (int tries = 0; tries < TRIES; tries++) {
		if (!try_lock(box))
			relax();
		else if (box->state == IDLE)
			return true;
		else
			unlock(box);
	}
	return false;
}

/* Takes and returns with the lock held. The result is fetched once, and only that copy is used. */
static long ask(struct mailbox *box, enum call call, int fd, long size)
{
	long result;

	box->call = call;
	box->fd = fd;
	box->size = size;
	box->data = (unsigned long)box->bytes;
	box->state = GO;
	do {
		unlock(box);
		lock(box);
	} while (box->state != DONE);

	result = box->result;
	return result >= 0 && result <= size ? result : -1;
}

static long release(struct mailbox *box, long result)
{
	box->state = IDLE;
	unlock(box);
	return result;
}

long hot_read(struct mailbox *box, int fd, void *buffer, long size)
{
	unsigned long offset;
	long count;

	if (!claim(box))
		return read(fd, buffer, size);
	count = ask(box, CALL_READ, fd, size);
	/* An address below the bytes gives a huge offset, and nothing is added that could wrap. */
	offset = box->data - (unsigned long)box->bytes;
	if (count < 0 || offset > (unsigned long)(MAILBOX_BYTES - count))
		return release(box, -1);
	memcpy(buffer, box->bytes + offset, count);
	return release(box, count);
}

long hot_write(struct mailbox *box, int fd, const void *buffer, long size)
{
	if (!claim(box))
		return write(fd, buffer, size);
	memcpy(box->bytes, buffer, size);
	return release(box, ask(box, CALL_WRITE, fd, size));
}
