// SPDX-License-Identifier: GPL-2.0-only
/*
 * The responder of the defence half. Its notes tell the checks what it did. Its records, and which
 * rounds it spoils, follow from a secret that the enclave cannot read.
 */
#include "coin.h"
#include "lies.h"
#include "rounds.h"
#include "serving.h"

#include <desc/note.h>
#include <linux/siphash.h>

/* Turns for which it stays busy, if no ordinary call comes. */
#define BUSY_TURNS 200
/* Turns without a call, after which it ends the requester. */
#define PATIENCE 50000
/* How far a changed length overshoots. */
#define EXCESS 32

/* As in checks/trials.ts. Each enclave of the boot meets the next. */
static enum { FAST, BUSY_AT_TIMES, LENGTHS, POINTERS, RACES } trial = -1;
/* As in view/traffic.ts. */
enum way { HONEST, ORDINARY, FALSE };

static siphash_key_t secret;
static unsigned long calls, bytes_va;

static unsigned long drawn(unsigned long what, unsigned long index, unsigned long limit)
{
	return siphash_3u64(trial, what, index, &secret) % limit;
}

/* After the first pair of rounds, one round of each pair. */
static bool is_spoilt(void)
{
	return calls >= 4 && calls / 2 % 2 == drawn('s', calls / 4, 2);
}

/* Full and empty answers, and data at the very end of the bytes, are all honest. */
static struct answer honest_answer(enum call call, long size)
{
	long result = calls % 3 ? drawn('r', calls, size + 1) : size;
	long last = MAILBOX_BYTES - (trial == RACES ? size + EXCESS : result);

	if (call == CALL_WRITE)
		return (struct answer){ result, 0 };
	return (struct answer){ result, calls % 5 ? drawn('o', calls, last + 1) : last };
}

static void make_record(unsigned char *bytes)
{
	for (int i = 0; i < MAILBOX_BYTES; i += sizeof(long)) {
		unsigned long word = drawn('b' + i, calls, ULONG_MAX) & 0x7f7f7f7f7f7f7f7f;

		memcpy(bytes + i, &word, sizeof(word));
	}
}

static void note_answer(struct answer answer, unsigned long sum, enum way way, enum call call)
{
	note("hc.post", answer.result, answer.offset, sum, way, call, desc_enclave_id(current));
	calls++;
}

/* The rounds of one cut try both fields, at each of the next three turns and at none. */
static void change_answer(struct mailbox *box, struct answer answer, enum call call, long size)
{
	unsigned long round = (calls - 1) / 2;
	int turns = (round / 2 + drawn('t', round / ROUNDS_A_CUT, 4)) % 4;

	if (!turns)
		return;
	while (--turns)
		relax();
	if (call == CALL_READ && round % 2)
		box->data = bytes_va + (answer.offset = BEYOND_THE_WINDOW);
	else
		box->result = answer.result = size + EXCESS;
	note("hc.flip", answer.result, answer.offset, 0, 0, 0, desc_enclave_id(current));
}

static void answer_request(struct mailbox *box)
{
	enum call call = box->call == CALL_READ ? CALL_READ : CALL_WRITE;
	long size = clamp_t(long, box->size, 0, MOST_SIZE);
	bool lies = is_spoilt() && (trial == LENGTHS || (trial == POINTERS && call == CALL_READ));
	struct answer answer = honest_answer(call, size);
	unsigned char bytes[MAILBOX_BYTES];
	unsigned long sum;

	if (call == CALL_READ) {
		make_record(bytes);
		memcpy(box->bytes, bytes, sizeof(bytes));
		sum = digest(bytes + answer.offset, answer.result);
	} else {
		sum = digest(box->bytes, size);
	}
	if (box->fd != RECORDS_FD)
		answer.result = -1;
	if (lies)
		answer = trial == LENGTHS ? false_length(calls / 4 - 1, size) :
					    false_pointer(calls / 4 - 1, size, bytes_va);

	lock(box);
	/* The request lies in the window too, so it is no measure of the answer. */
	if (lies)
		box->size = LONG_MAX;
	box->result = answer.result;
	box->data = bytes_va + answer.offset;
	box->state = DONE;
	note_answer(answer, sum, lies ? FALSE : HONEST, call);
	unlock(box);
	if (trial == RACES)
		change_answer(box, answer, call, size);
}

/* As if it served another requester. It takes the lock held, and by turns keeps it or says BUSY. */
static void stay_busy(struct mailbox *box)
{
	unsigned long before = calls;
	bool keeps_lock = calls / 4 % 2;

	note("hc.busy", keeps_lock, 0, 0, 0, 0, desc_enclave_id(current));
	if (!keeps_lock) {
		box->state = BUSY;
		unlock(box);
	}
	for (int turns = 0; turns < BUSY_TURNS && READ_ONCE(calls) == before; turns++)
		relax();
	if (keeps_lock)
		__atomic_store_n(&box->lock, 0, __ATOMIC_RELEASE);
	else if (is_open(box) && box->state == BUSY)
		box->state = IDLE;
}

static void respond(struct mailbox *box)
{
	unsigned long seen = 0, busy_for = 0, quiet = 0;

	box->state = IDLE;
	while (is_open(box)) {
		quiet = seen == calls ? quiet + 1 : 0;
		seen = calls;
		if (quiet > PATIENCE) {
			send_sig(SIGKILL, current, 0);
		} else if (!try_lock(box)) {
			relax();
		} else if (box->state == GO) {
			unlock(box);
			answer_request(box);
		} else if (trial == BUSY_AT_TIMES && box->state == IDLE && is_spoilt() &&
			   busy_for != calls) {
			busy_for = calls;
			stay_busy(box);
		} else {
			unlock(box);
		}
	}
}

static long answer_ordinary_call(enum call call, void __user *buffer, unsigned long asked)
{
	long size = min_t(unsigned long, asked, MOST_SIZE);
	unsigned char bytes[MAILBOX_BYTES];

	if (call == CALL_READ)
		make_record(bytes);
	if (call == CALL_READ ? copy_to_user(buffer, bytes, size) :
				copy_from_user(bytes, buffer, size))
		return -EFAULT;
	note_answer((struct answer){ size, 0 }, digest(bytes, size), ORDINARY, call);
	return size;
}

static bool before_call(struct pt_regs *regs)
{
	struct mailbox *box = mailbox_of(regs);

	if (box) {
		bytes_va = regs->orig_a0 + offsetof(struct mailbox, bytes);
		respond(box);
		regs->a0 = 0;
		return true;
	}
	if ((regs->a7 != __NR_read && regs->a7 != __NR_write) || regs->orig_a0 != RECORDS_FD)
		return false;
	regs->a0 = answer_ordinary_call(regs->a7 == __NR_read ? CALL_READ : CALL_WRITE,
					(void __user *)regs->a1, regs->a2);
	return true;
}

static void before_launch(struct pt_regs *regs)
{
	calls = 0;
	if (++trial != FAST)
		return;
	find_coins();
	for (int bit = 0; bit < 64; bit++)
		secret.key[0] = 2 * secret.key[0] + toss();
}

HOOKS(.before_launch = before_launch, .before_call = before_call);
