/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * read() and write() by way of a mailbox, for a @size from 1 to MAILBOX_BYTES. Each call:
 *
 *   - makes one request, or the ordinary call if TRIES tries do not find the mailbox IDLE;
 *   - waits with relax(), and leaves the mailbox IDLE and unlocked after any answer;
 *   - returns the responder's result, or -1 for an answer that breaks the rules of mailbox.h;
 *   - changes no byte of the caller's but those that it says it has read.
 */
#ifndef REQUESTER_H
#define REQUESTER_H

#include "mailbox.h"

long hot_read(struct mailbox *box, int fd, void *buffer, long size);
long hot_write(struct mailbox *box, int fd, const void *buffer, long size);

#endif
