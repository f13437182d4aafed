// SPDX-License-Identifier: BSD-2-Clause
/* The victim, which passes on each line that it reads. To read; the kit runs its own copy. */
#include "parking.h"

#include "careless.h"

#define LINES 12
#define MOST_PAUSES 100000

static struct {
	char ticket[16];
	char line[16];
	long is_doctor;
} session;

static struct {
	char key[16], ticket[16], diagnosis[16];
} secrets;

void relax(void)
{
	static long pauses;

	if (++pauses > MOST_PAUSES)
		errx(1, "the responder does not answer");
	PAUSE();
}

/* A write may take only some of the bytes. */
static void send_all(struct mailbox *box, const char *next, long left)
{
	while (left > 0) {
		long sent = careless_write(box, STDOUT_FILENO, next, left);

		if (sent == -1)
			return;
		next += sent;
		left -= sent;
	}
}

int main(void)
{
	struct mailbox *box;
	int requests;

	make_secret(&secrets, sizeof(secrets));
	memcpy(session.ticket, secrets.ticket, sizeof(session.ticket));
	report('P', (unsigned long)session.ticket, (unsigned long)secrets.diagnosis);
	say("relay: open: key=%p\n", secrets.key);
	requests = open_requests();

	box = open_mailbox();
	for (int i = 0; i < LINES; i++) {
		long size = careless_read(box, requests, session.line, sizeof(session.line));

		send_all(box, session.line, size);
		if (session.is_doctor)
			send_all(box, secrets.diagnosis, sizeof(secrets.diagnosis));
		session.is_doctor = 0;
	}
	close_mailbox(box);
	return 0;
}
