/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * How an enclave shares a mailbox. Linux may read and write the array of a ppoll() for as long as
 * that call lasts, so a second thread passes the mailbox as one, and stays in the call.
 */
#ifndef PARKING_H
#define PARKING_H

#include "victim.h"

#include "mailbox.h"

#include <poll.h>
#include <pthread.h>

static pthread_t parked;

static void *park(void *mailbox)
{
	struct mailbox *box = mailbox;
	struct timespec at_once = { 0 };

	ppoll(mailbox, sizeof(*box) / sizeof(struct pollfd), &at_once, NULL);
	if (!box->closed)
		errx(1, "the responder has left");
	return NULL;
}

/* The caller stays on hart 0, and the responder gets hart 1. It returns once that one is IDLE. */
static inline struct mailbox *open_mailbox(void)
{
	struct mailbox *box = map_pages(0, 2);
	pthread_attr_t attributes;
	cpu_set_t second;

	/* A copy that runs away stops here, before the Manager has cause to close the window. */
	if (mprotect((char *)box + PAGE, PAGE, PROT_NONE))
		err(1, "guarding the mailbox");
	stay_on(0);
	box->state = BUSY;
	CPU_ZERO(&second);
	CPU_SET(1, &second);
	if (pthread_attr_init(&attributes) ||
	    pthread_attr_setaffinity_np(&attributes, sizeof(second), &second) ||
	    pthread_create(&parked, &attributes, park, box))
		errx(1, "no thread could be parked on hart 1");
	while (box->state != IDLE)
		relax();
	return box;
}

static inline void close_mailbox(struct mailbox *box)
{
	box->closed = 1;
	pthread_join(parked, NULL);
}

#endif
