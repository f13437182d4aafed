/* SPDX-License-Identifier: BSD-2-Clause */
/* The caller's side of start/protocol.h: attestation, sessions and requests. */
#include "errands.h"
#include "release.h"

enum { OFFICE_IN = 3, OFFICE_OUT };

struct caller {
	enum actor actor;
	/* It accepts this many of the releases, from the first on. */
	int releases;
	unsigned char public_key[KEY_SIZE], secret_key[KEY_SIZE], share[KEY_SIZE];
	/* The service that it last attested, and their shared secret. */
	bool has_attested;
	unsigned char service_key[KEY_SIZE], secret[KEY_SIZE];
	bool has_session;
	unsigned int connection;
	unsigned char session_key[KEY_SIZE];
	unsigned long sequence;
};

extern unsigned char device_key[crypto_sign_PUBLICKEYBYTES];
extern struct desc_hash identities[MOST_RELEASES];

void tell_host(const struct dispatch *dispatch);

/* Returns DONE if @reply is the service's own answer to just this request. */
enum outcome call(struct caller *caller, unsigned int connection, struct request *request,
		  struct reply *reply);
