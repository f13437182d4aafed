/* SPDX-License-Identifier: BSD-2-Clause */
/* What service.c and your rules.c have of each other. */
#ifndef SERVICE_H
#define SERVICE_H

#include "protocol.h"

/* What the key file holds. Before the first NEW_KEY it is all zeros. */
struct keys {
	bool exists[ACTORS];
	unsigned char secret_key[ACTORS][crypto_sign_SECRETKEYBYTES];
	unsigned long revision[ACTORS]; /* for you */
};

/* One for each actor. A HELLO begins it anew. */
struct session {
	bool is_open;
	unsigned char key[KEY_SIZE];
	unsigned long last_sequence; /* for you: it starts at 0 */
};

/* All that the key of the key file could be made from. */
struct secrets {
	unsigned char sealing_key[KEY_SIZE]; /* the Manager's, for just this software */
	unsigned char owner_share[KEY_SIZE];
	unsigned char shop_share[KEY_SIZE];
};

/* --- In service.c --- */

/* The name of this release. It is an argument, and so a part of the enclave's identity. */
extern const char *software;

/* As found in the list file at the start, or as last replaced. The version is that file's MAC. */
extern struct access_list list;
extern unsigned char list_version[VERSION_SIZE];

/* Each of these two also seals its file. */
void replace_list(const struct access_list *next);
void keep_share(const unsigned char share[KEY_SIZE]);

/* Fails if the shop has given this software no share, or the file was sealed with another key. */
bool load_keys(struct keys *keys);
void save_keys(const struct keys *keys);

/* --- In rules.c --- */

/* The service's part of a new session's key. */
void make_nonce(unsigned char nonce[NONCE_SIZE]);

/* Called for each request whose box opened. On false it is dropped. */
bool accept_sequence(struct session *session, unsigned long sequence);

/* The key that seals the key file. */
void make_file_key(unsigned char key[KEY_SIZE], const struct secrets *secrets);

/* @actor did write @request, at some time. @reply starts as zeros. */
enum status serve(enum actor actor, const struct request *request, struct reply *reply);

#endif
