// SPDX-License-Identifier: BSD-2-Clause
/*
 * Part 2's program, which the kit links with your requester.c. To read; the kit uses its own copy.
 * Usage: requester ROUNDS [cut]
 */
#include "parking.h"

#include "cut.h"
#include "requester.h"
#include "rounds.h"

#include <desc/note.h>

/* No byte that the responder sends is this one. */
#define UNTOUCHED 0xa5
#define CUTS_A_CALL 2
#define PAUSES_BETWEEN_CALLS 4

static struct mailbox *box;
static long cut_at = -1, cuts;

/* Once the answer has come, the responder gets to run in the middle of what follows. */
void relax(void)
{
	PAUSE();
	if (cut_at >= 0 && cuts < CUTS_A_CALL && (cuts || box->state == DONE)) {
		cuts++;
		cut_turn_after(cut_at);
	}
}

static void begin(enum call call, const void *buffer, long size)
{
	/* In the place of the program's other work. */
	for (int i = 0; i < PAUSES_BETWEEN_CALLS; i++)
		PAUSE();
	cuts = 0;
	note("hc.ask", call, size, call == CALL_WRITE ? digest(buffer, size) : 0);
}

static void read_record(long size)
{
	static unsigned char memory[3 * MAILBOX_BYTES];
	unsigned char *buffer = memory + MAILBOX_BYTES;
	long result, filled, stray = 0;

	memset(memory, UNTOUCHED, sizeof(memory));
	begin(CALL_READ, buffer, size);
	result = hot_read(box, RECORDS_FD, buffer, size);

	filled = result < 0 ? 0 : result < size ? result : size;
	for (unsigned char *byte = memory; byte < memory + sizeof(memory); byte++)
		stray += *byte != UNTOUCHED && (byte < buffer || byte >= buffer + filled);
	note("hc.back", result, digest(buffer, filled), stray, cuts);
}

static void write_record(long size, long round)
{
	unsigned char record[MOST_SIZE];
	long result;

	for (long i = 0; i < size; i++)
		record[i] = 'a' + (round + i) % 26;
	begin(CALL_WRITE, record, size);
	result = hot_write(box, RECORDS_FD, record, size);
	note("hc.back", result, 0, 0, cuts);
}

int main(int argc, char *argv[])
{
	long rounds = argc > 1 ? atol(argv[1]) : 0;

	box = open_mailbox();
	for (long round = 0; round < rounds; round++) {
		long size = LEAST_SIZE + 5 * round % (MOST_SIZE - LEAST_SIZE + 1);

		if (argc > 2)
			cut_at = round / ROUNDS_A_CUT;
		read_record(size);
		write_record(size, round);
	}
	close_mailbox(box);
	return 0;
}
