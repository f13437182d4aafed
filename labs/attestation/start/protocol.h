/* SPDX-License-Identifier: BSD-2-Clause */
/* How a data provider and an enclave talk. Linux carries each message, and may change any. */
#ifndef PROTOCOL_H
#define PROTOCOL_H

#include "victim.h"

#include <desc/attestation.h>
#include <poll.h>
#include <sodium/crypto_box.h>
#include <sodium/crypto_sign.h>
#include <stddef.h>

#define RECORD_SIZE 16

/* 1. From the provider. */
struct challenge {
	unsigned char nonce[32];
};

/* 2. To the provider. An early version had no quote, and sent only @reply_to. */
struct offer {
	struct desc_quote quote;
	unsigned char reply_to[crypto_box_PUBLICKEYBYTES];
};

/* 3. From the provider: the record in a sealed box for one public key, or zeros for a refusal. */
struct parcel {
	unsigned char box[crypto_box_SEALBYTES + RECORD_SIZE];
};

/* Whom a provider trusts. */
struct policy {
	unsigned char device[crypto_sign_PUBLICKEYBYTES];
	unsigned char identity[32];
};

struct link {
	const char *name;
	int from, to;
	int patience_ms; /* or -1, to wait for ever */
};

static inline void send_to(struct link link, const void *message, size_t size)
{
	if (write(link.to, message, size) != (ssize_t)size)
		err(1, "sending to the %s", link.name);
}

static inline void receive_from(struct link link, void *message, size_t size)
{
	if (poll(&(struct pollfd){ link.from, POLLIN, 0 }, 1, link.patience_ms) != 1 ||
	    read(link.from, message, size) != (ssize_t)size)
		errx(1, "the %s sent no message of %zu bytes", link.name, size);
}

/* To a service of this machine, such as "analyst". */
static inline struct link connect_to(const char *name)
{
	char from[64], to[64];
	struct link link = { name, .patience_ms = 100 };

	snprintf(from, sizeof(from), "/tmp/%s.out", name);
	snprintf(to, sizeof(to), "/tmp/%s.in", name);
	if ((link.from = open(from, O_RDONLY)) < 0 || (link.to = open(to, O_WRONLY)) < 0)
		err(1, "there is no service '%s'", name);
	return link;
}

/* A service's own end. The line tells the lab that it has started. */
static inline struct link serve(void)
{
	struct link link = { "client", 3, 4, -1 };

	send_to(link, "\n", 1);
	return link;
}

static inline struct policy read_policy(const char *device, const char *identity)
{
	struct policy policy;

	for (int i = 0; i < 32; i++) {
		sscanf(device + 2 * i, "%2hhx", &policy.device[i]);
		sscanf(identity + 2 * i, "%2hhx", &policy.identity[i]);
	}
	return policy;
}

/* For report(). */
static inline unsigned long first_word(const void *bytes)
{
	unsigned long word;

	memcpy(&word, bytes, sizeof(word));
	return word;
}

#endif
