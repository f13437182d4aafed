/* SPDX-License-Identifier: BSD-2-Clause */
/* What the key service and its callers say. Linux carries each message, and keeps each file. */
#ifndef PROTOCOL_H
#define PROTOCOL_H

#include "victim.h"

#include <desc/attestation.h>
#include <desc/note.h>
#include <sodium/crypto_box.h>
#include <sodium/crypto_generichash.h>
#include <sodium/crypto_secretbox.h>
#include <sodium/crypto_sign.h>

#define KEY_SIZE 32
#define NONCE_SIZE 32
#define VERSION_SIZE crypto_secretbox_MACBYTES

/* The shop and the edge are the clients. Each has a signing key in the service. */
enum actor { OWNER, SHOP, EDGE, ACTORS };

enum sealed_file { LIST_FILE, KEY_FILE, SHARE_FILE, FILES };

/* The service's descriptors. Those of its files follow in a row. */
enum { SERVICE_IN = 20, SERVICE_OUT, FIRST_FILE };

struct access_list {
	unsigned char owner_share[KEY_SIZE]; /* the owner gives it to any software that it wrote */
	unsigned char public_key[ACTORS][KEY_SIZE]; /* by which a client is known */
	bool may_sign[ACTORS][ACTORS]; /* [who][with whose key] */
};

enum operation { SET_LIST, APPROVE, GIVE_SHARE, NEW_KEY, SIGN };
enum status { OK, FORBIDDEN, NOT_APPROVED, WRONG_VERSION, NO_KEY };

struct request {
	unsigned long sequence; /* 1, 2, 3... in each session */
	enum operation operation;
	struct access_list list; /* SET_LIST */
	unsigned char version[VERSION_SIZE]; /* APPROVE: what the last SET_LIST replied */
	unsigned char share[KEY_SIZE]; /* GIVE_SHARE */
	unsigned int whose; /* SIGN: with which actor's key, */
	unsigned char text[32]; /* and what */
};

struct reply {
	unsigned long sequence; /* the request's */
	enum status status;
	unsigned char version[VERSION_SIZE]; /* SET_LIST */
	unsigned long revision; /* NEW_KEY and SIGN */
	unsigned char public_key[KEY_SIZE]; /* NEW_KEY and SIGN */
	unsigned char signature[crypto_sign_BYTES]; /* SIGN */
};

/* A box is a random nonce, a MAC, and the encrypted bytes. Messages and files are both boxes. */
#define BOX_MAC crypto_secretbox_NONCEBYTES
#define BOX_SIZE(size) (BOX_MAC + crypto_secretbox_MACBYTES + (size))

/* A session is a HELLO and its WELCOME, and then requests and replies, which are BOXED. */
struct message {
	enum { NOTHING, HELLO, WELCOME, BOXED } kind;
	unsigned int actor;
	unsigned char nonce[NONCE_SIZE]; /* HELLO and WELCOME: the sender's part of the session */
	bool wants_quote; /* HELLO */
	struct desc_quote quote; /* WELCOME: unless one was wanted, only claim.key is filled in */
	unsigned char box[BOX_SIZE(sizeof(struct request))];
};

_Static_assert(sizeof(struct reply) < sizeof(struct request), "a reply cannot pass for a request");

/* From hexadecimal digits. */
static inline bool read_key(unsigned char key[KEY_SIZE], const char *text)
{
	bool whole = strlen(text) == 2 * KEY_SIZE;

	for (int i = 0; whole && i < KEY_SIZE; i++)
		whole = sscanf(text + 2 * i, "%2hhx", &key[i]) == 1;
	return whole;
}

static inline void close_box(unsigned char *box, const void *bytes, size_t size,
			     const unsigned char key[KEY_SIZE])
{
	make_secret(box, crypto_secretbox_NONCEBYTES);
	crypto_secretbox_easy(box + BOX_MAC, bytes, size, box, key);
}

static inline bool open_box(const unsigned char *box, void *bytes, size_t size,
			    const unsigned char key[KEY_SIZE])
{
	return !crypto_secretbox_open_easy(bytes, box + BOX_MAC, BOX_SIZE(size) - BOX_MAC, box,
					   key);
}

/* A key that takes both of two others to know: keyed BLAKE2b. @key may be either of them. */
static inline void mix(unsigned char key[KEY_SIZE], const unsigned char first[KEY_SIZE],
		       const unsigned char second[KEY_SIZE])
{
	crypto_generichash(key, KEY_SIZE, first, KEY_SIZE, second, KEY_SIZE);
}

/* From the two sides' shared secret, and a nonce of each. */
static inline void make_session_key(unsigned char key[KEY_SIZE],
				    const unsigned char secret[KEY_SIZE],
				    const struct message *hello, const struct message *welcome)
{
	mix(key, hello->nonce, secret);
	mix(key, welcome->nonce, key);
}

#endif
