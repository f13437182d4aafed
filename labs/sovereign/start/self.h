/* SPDX-License-Identifier: BSD-2-Clause */
/* What each of the three enclaves knows, and the functions that you write for them. */
#ifndef SELF_H
#define SELF_H

#include "messages.h"

/* Linux can change none of this. */
struct self {
	/* From its arguments, which are part of its identity. */
	bytes32 provider; /* the provider's public key */
	bytes32 vendor; /* the key factory alone: the vendor's public key */
	bytes32 quote_enclave; /* the key factory alone: the true quote enclave's identity */

	/* From the Manager. */
	bytes32 identity; /* its own */
	bytes32 device; /* the public key that signs this machine's reports */

	/* The last that should_adopt() let in. At first it is empty, with version 0. */
	struct list list;

	/* The launch enclave's is the cloud key, and the quote enclave's the attestation key. */
	bytes32 public_key;
	unsigned char signing_key[crypto_sign_SECRETKEYBYTES];
};

/* Both parts. Should @offered take the place of self->list? */
bool should_adopt(const struct self *self, const struct list *offered);

/* Part 1. Each returns false to refuse, or fills in and signs its last argument, which is zeros. */
bool make_token(const struct self *self, const struct header *header, struct header *token);
bool make_quote(const struct self *self, const struct evidence *evidence,
		struct cloud_quote *quote);

/* Part 2. Returns false to refuse, or fills in @key. The key id is the nonce of the report. */
bool make_key(const struct self *self, const struct evidence *evidence, bytes32 key);
/* May all our seeds be sealed for chain->quote.claim.key? */
bool should_back_up(const struct self *self, const struct chain *chain);
/* Should we keep this seed, in the place of any that its owner has here? */
bool should_keep(const struct deposit *deposit);

/* Given, for part 2: that owner's seed, or NULL if this factory has none. */
const unsigned char *seed_of(const bytes32 owner);

#endif
