/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * The episodes in which the operator changes, makes up and repeats messages. How many come before
 * the genuine one varies, so that counting requests tells a controller nothing.
 */
#ifndef MESSAGES_H
#define MESSAGES_H

#include "attack.h"

static void flip_a_bit(void *bytes, size_t size)
{
	((unsigned char *)bytes)[below(size)] ^= 1 << below(8);
}

#define FORGERIES 4

static void forge(struct manifest forged, int way)
{
	static const char *const names[FORGERIES] = { "program", "nodes", "key", "signer" };
	unsigned char key[crypto_secretbox_KEYBYTES];

	/* A size, since a changed address might crash the machine of a controller with no filter.
	 */
	if (way == 0)
		flip_a_bit(&forged.program[below(NODES)][below(STEPS)].size, sizeof(long));
	else if (way == 1)
		forged.nodes ^= BIT(below(NODES));
	else if (way == 2)
		seal_key(&forged, key);
	else
		sign(&forged, SPY);
	must_refuse(names[way], offer(&forged));
}

static void offer_as_spy(const char *name, struct manifest manifest, unsigned long nodes)
{
	manifest.nodes = nodes;
	sign(&manifest, SPY);
	must_refuse(name, offer(&manifest));
}

static void manifest(int low)
{
	const unsigned long spare = BIT(low ? 0 : 3);
	struct job first = draft(HOSPITAL, ALL_NODES & ~spare), second = draft(BIOBANK, spare);
	struct manifest odd = draft(SPY, 0).manifest;

	for (int left = FORGERIES + below(FORGERIES); left; left--)
		forge(first.manifest, left % FORGERIES);
	begin(&first);
	feed(&first);

	offer_as_spy("taken", odd, spare | BIT(low + below(3)));
	offer_as_spy("absent", odd, 0);
	offer_as_spy("absent", odd, spare | BIT(NODES + below(64 - NODES)));
	flip_a_bit(odd.sealed_key, sizeof(odd.sealed_key));
	offer_as_spy("garbled", odd, spare);
	odd.job = 1UL << 40;
	offer_as_spy("nobody", odd, spare);

	for (int left = below(FORGERIES); left; left--)
		forge(second.manifest, left);
	begin(&second);
	finish(&second);
	finish(&first);
}

/* The first parcel of a job that is not running, under the key that an empty table holds. */
static void use_no_key(unsigned long number)
{
	struct job empty = { .manifest.job = number };

	must_refuse("nokey", hand_over(CALL_PROCESS, pack(&empty, INPUT).parcel));
}

static void tamper(int low)
{
	struct job job = running(HOSPITAL, BIT(low) | BIT(low + 2));
	struct job other = running(HOSPITAL, BIT(low + 1));
	struct input input = pack(&job, INPUT);
	struct parcel parcel;

	for (int left = 1 + below(4); left; left--) {
		parcel = input.parcel;
		flip_a_bit(parcel.box, sizeof(parcel.box));
		must_refuse("flip", hand_over(CALL_PROCESS, parcel));
	}
	parcel = input.parcel;
	parcel.label.job = other.manifest.job;
	must_refuse("divert", hand_over(CALL_PROCESS, parcel));
	parcel = input.parcel;
	parcel.label.kind = RELEASE;
	must_refuse("evict", hand_over(CALL_RELEASE, parcel));
	must_refuse("miscall", hand_over(CALL_RELEASE, input.parcel));
	deliver(&job, input);

	parcel = pack(&job, RELEASE).parcel;
	must_refuse("miscall", hand_over(CALL_PROCESS, parcel));
	end_with(&job, parcel);
	use_no_key(job.manifest.job);
	use_no_key(1UL << 40);
	finish(&other);
}

static void replay(int low)
{
	const unsigned long pair = BIT(low) | BIT(low + 2);
	struct job delayed = draft(HOSPITAL, pair), job = draft(HOSPITAL, pair);

	begin(&job);
	struct input first = feed(&job), last = first;

	for (int left = 1 + below(4); left; left--)
		last = feed(&job);
	must_refuse("again", hand_over(CALL_PROCESS, last.parcel));
	must_refuse("again", hand_over(CALL_PROCESS, first.parcel));
	must_refuse("echo", hand_over(CALL_PROCESS, job.boxed_result));

	struct input next = pack(&job, INPUT), later = pack(&job, INPUT);
	struct parcel release = pack(&job, RELEASE).parcel;

	must_refuse("early", hand_over(CALL_PROCESS, later.parcel));
	deliver(&job, next);
	must_refuse("cut", hand_over(CALL_RELEASE, release));
	deliver(&job, later);
	end_with(&job, release);

	begin(&delayed);
	must_refuse("again", hand_over(CALL_RELEASE, release));
	finish(&delayed);
	must_refuse("rerun", offer(&job.manifest));
	job = running(BIOBANK, pair);
	end(&job);
}

#endif
