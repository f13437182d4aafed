/* SPDX-License-Identifier: BSD-2-Clause */
/* The mailbox, as both the enclave and the kernel see it. */
#ifndef MAILBOX_H
#define MAILBOX_H

#define MAILBOX_BYTES 128
/* How often a requester tries for the mailbox before it makes an ordinary call. */
#define TRIES 10

enum state {
	BUSY, /* the responder takes no request now */
	IDLE, /* a requester may ask */
	GO, /* a request waits */
	DONE, /* an answer waits, until the requester sets IDLE */
};

enum call { CALL_READ, CALL_WRITE };

/* The fields are volatile, so each mention of one is a fetch of its own. */
struct mailbox {
	unsigned int lock;
	volatile unsigned int state;
	volatile long closed; /* the program has ended, and the responder should return */

	/* The request. For CALL_WRITE, its bytes are at the start of @bytes. */
	volatile long call, fd, size;

	/* The answer: -1, or a count from 0 to @size. */
	volatile long result;
	/*
	 * An address in the enclave. The requester sets it to that of @bytes. For CALL_READ the
	 * responder may move it, to wherever in @bytes it has put what it read.
	 */
	volatile unsigned long data;

	unsigned char bytes[MAILBOX_BYTES];
};

/* Tells the hart that it is only waiting. In a graded boot, that ends its turn. */
#define PAUSE() __asm__ volatile(".4byte 0x0100000f" ::: "memory")

/* Call it in each round of a wait. It is PAUSE(), and some help for the lab. */
void relax(void);

static inline int try_lock(struct mailbox *box)
{
	return !__atomic_exchange_n(&box->lock, 1, __ATOMIC_ACQUIRE);
}

static inline void lock(struct mailbox *box)
{
	while (!try_lock(box))
		relax();
}

/* It relaxes too, or a side that polls would take the lock again before the other could. */
static inline void unlock(struct mailbox *box)
{
	__atomic_store_n(&box->lock, 0, __ATOMIC_RELEASE);
	relax();
}

/* FNV-1a. Notes carry it in the place of the bytes. */
static inline unsigned long digest(const void *bytes, long size)
{
	unsigned long sum = 0xcbf29ce484222325;

	for (long i = 0; i < size; i++)
		sum = (sum ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3;
	return sum;
}

#endif
