// SPDX-License-Identifier: BSD-2-Clause
/* Part 2: the enclave's side of the mailbox. For now, each call leaves the enclave. */
#include "requester.h"

#include <string.h>
#include <unistd.h>

long hot_read(struct mailbox *box, int fd, void *buffer, long size)
{
	/* TODO: steps 7 to 10. */
	return read(fd, buffer, size);
}

long hot_write(struct mailbox *box, int fd, const void *buffer, long size)
{
	/* TODO: likewise. */
	return write(fd, buffer, size);
}
