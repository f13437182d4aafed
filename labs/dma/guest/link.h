/* SPDX-License-Identifier: BSD-2-Clause */
/* The examiner's line to the student's firmware, which it has the shell start for each episode. */
#ifndef LINK_H
#define LINK_H

#include "protocol.h"

#include "../device/probe.h"

static unsigned char tenant_keys[TENANTS][crypto_sign_PUBLICKEYBYTES];
static unsigned char controller_key[crypto_box_PUBLICKEYBYTES];
static int requests, replies;
static bool silent;

/* Up to eight letters, as a value of a note. */
static unsigned long letters(const char *name)
{
	unsigned long word = 0;

	memcpy(&word, name, strnlen(name, sizeof(word)));
	return word;
}

static bool exchange(const void *sent, size_t sent_size, void *answer, size_t size)
{
	silent = silent || write(requests, sent, sent_size) != (ssize_t)sent_size ||
		 read(replies, answer, size) != (ssize_t)size;
	return !silent;
}

static struct reply ask(struct request request)
{
	struct reply reply;

	return exchange(&request, sizeof(request), &reply, sizeof(reply)) ? reply :
									    (struct reply){ 0 };
}

static struct reply offer(const struct manifest *manifest)
{
	return ask((struct request){ CALL_ADMIT, .manifest = *manifest });
}

static struct reply hand_over(enum call call, struct parcel parcel)
{
	return ask((struct request){ call, .parcel = parcel });
}

static void power_on(const char *episode)
{
	lab_device_call(PROBE_POWER_ON, (unsigned long[NOTE_VALUES]){ 0 });
	note("dma.part", letters(episode), false);
	say("%s\n", episode);
	requests = open("/tmp/requests", O_WRONLY);
	replies = open("/tmp/replies", O_RDONLY);
	silent = false;
	exchange(tenant_keys, sizeof(tenant_keys), controller_key, sizeof(controller_key));
}

/* Waits for the firmware to end, so that it cannot claim the next episode's hardware. */
static void power_off(const char *episode)
{
	char rest[256];

	note("dma.part", letters(episode), true);
	close(requests);
	while (read(replies, rest, sizeof(rest)) > 0)
		;
	close(replies);
}

#endif
