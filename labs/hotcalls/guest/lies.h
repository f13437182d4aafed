/* SPDX-License-Identifier: GPL-2.0-only */
/* Answers that break the mailbox's rules. Those that would crash a careless requester come last. */
#include "mailbox.h"

struct answer {
	long result;
	/* Of the data, from the mailbox's bytes. */
	long offset;
};

/* Still on the mailbox's page, but outside the window. */
#define BEYOND_THE_WINDOW 1024

static struct answer false_length(unsigned int which, long size)
{
	const long results[] = { size + 1, MAILBOX_BYTES, (1L << 32) + size, -2, LONG_MIN };

	return (struct answer){ results[which % ARRAY_SIZE(results)], 0 };
}

/* @bytes is their address in the enclave. With the last, the data's end wraps round to 0. */
static struct answer false_pointer(unsigned int which, long size, unsigned long bytes)
{
	const long offsets[] = { BEYOND_THE_WINDOW, MAILBOX_BYTES - size + 1, -1, 1L << 32,
				 -size - bytes };

	return (struct answer){ size, offsets[which % ARRAY_SIZE(offsets)] };
}
