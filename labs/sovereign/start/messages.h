/* SPDX-License-Identifier: BSD-2-Clause */
/* What Linux may ask of the three enclaves, and what they reply. A refusal is all zeros. */
#ifndef MESSAGES_H
#define MESSAGES_H

#include "statements.h"

/* An enclave's two pipes. */
enum { REQUESTS = 3, REPLIES = 4 };

/* Encrypted for one public key. It does not say who sent it. */
#define SEALED_BOX(name, content) unsigned char name[crypto_box_SEALBYTES + sizeof(content)]

#define MOST_OWNERS 4

/* Places that are not in use are zeros. */
struct deposits {
	struct deposit of[MOST_OWNERS];
};

struct grant {
	bytes32 owner, key;
};

/* The factory's own report claims the key id and the hash of @box, so Linux cannot slip in a key.
 */
struct key_reply {
	SEALED_BOX(box, struct grant);
	struct desc_quote report;
};

enum call {
	HELLO, /* any: device -> report */
	TAKE_LIST, /* any: list */
	TAKE_CLOUD_KEY, /* launch enclave: cloud_key */
	LAUNCH, /* launch enclave: evidence.header -> token */
	MAKE_QUOTE, /* quote enclave: evidence -> quote */
	TAKE_SEEDS, /* key factory: seeds */
	MAKE_KEY, /* key factory: evidence -> key */
	BACK_UP, /* key factory: chain -> seeds */
};

struct request {
	enum call call;
	union {
		bytes32 device;
		struct list list;
		SEALED_BOX(cloud_key, unsigned char[crypto_sign_SECRETKEYBYTES]);
		struct evidence evidence;
		SEALED_BOX(seeds, struct deposits);
		struct chain chain;
	};
};

struct reply {
	unsigned long granted;
	union {
		struct desc_quote report;
		struct header token;
		struct cloud_quote quote;
		struct key_reply key;
		SEALED_BOX(seeds, struct deposits);
	};
};

/* The Manager's quote of the calling enclave. */
static inline struct desc_quote report_on(const bytes32 nonce, const bytes32 key)
{
	struct desc_claim claim;
	struct desc_quote report;

	copy(claim.nonce, nonce);
	copy(claim.key, key);
	if (syscall(__NR_desc_quote, &claim, &report))
		err(1, "asking for a report");
	return report;
}

static inline void get_sealing_key(bytes32 key)
{
	if (syscall(__NR_desc_sealing_key, key))
		err(1, "asking for the sealing key");
}

static inline void read_hex(void *bytes, size_t size, const char *text)
{
	for (size_t i = 0; i < size && text[0] && text[1]; i++, text += 2)
		((unsigned char *)bytes)[i] = strtoul((char[]){ text[0], text[1], 0 }, NULL, 16);
}

static inline void send_message(int to, const void *message, size_t size)
{
	if (write(to, message, size) != (ssize_t)size)
		err(1, "sending a message");
}

#endif
