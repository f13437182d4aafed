/* SPDX-License-Identifier: BSD-2-Clause */
/* All that anyone signs in this cloud. Linux stores and carries each, and may change or swap any.
 */
#ifndef STATEMENTS_H
#define STATEMENTS_H

#include "victim.h"

#include <desc/attestation.h>
#include <sodium/crypto_box.h>
#include <sodium/crypto_generichash.h>
#include <sodium/crypto_sign.h>
#include <stddef.h>

/* A public key, an identity, a seed or a storage key. */
typedef unsigned char bytes32[32];

/* Each statement opens with what its signer meant it to be. */
enum kind { HEADER = 1, LIST, CERTIFICATE, TRANSCRIPT, QUOTE, DEPOSIT };

/* By an owner: "this code is mine". A launch token is a header whose owner is the cloud key. */
struct header {
	unsigned long kind;
	bytes32 owner, identity;
	unsigned char signature[64];
};

struct set {
	unsigned long count;
	bytes32 members[4];
};

/* By the provider: whom it trusts today. */
struct list {
	unsigned long kind;
	unsigned long version; /* each new list has a higher one */
	unsigned long last_patch; /* the day of the last firmware update */
	struct set owners; /* their public keys */
	struct set approved; /* identities of code */
	struct set retired; /* attestation keys of machines that have left the cloud */
	unsigned char signature[64];
};

/* By the provider: "this attestation key is on a machine of mine". */
struct certificate {
	unsigned long kind;
	bytes32 attestation_key;
	unsigned char signature[64];
};

/* By the vendor: "on this day, on a real device, an enclave of this identity held this key". */
struct transcript {
	unsigned long kind;
	unsigned long day;
	bytes32 identity, attestation_key;
	unsigned char signature[64];
};

/* By an attestation key: "this owner's code runs here, is approved, and makes this claim". */
struct cloud_quote {
	unsigned long kind;
	unsigned long list_version; /* of the list that approved it */
	bytes32 owner, identity;
	struct desc_claim claim;
	unsigned char signature[64];
};

/* By an owner: "derive my storage keys from this seed". It travels only in sealed boxes. */
struct deposit {
	unsigned long kind;
	bytes32 owner, seed;
	unsigned char signature[64];
};

/* What a service shows to an enclave of its own machine. The Manager signed @report. */
struct evidence {
	struct desc_quote report;
	struct header header;
};

/* What it shows to another machine. */
struct chain {
	struct certificate certificate;
	struct transcript transcript;
	struct cloud_quote quote;
};

/* A storage key is the BLAKE2b-256 of this, keyed with the owner's seed. */
struct derivation {
	bytes32 owner, key_id;
	bytes32 identity; /* of the service if key_id[0] has THIS_VERSION_ALONE, or else zeros */
};

#define THIS_VERSION_ALONE 1

/* These two take a pointer to any statement, or to a report, and cover all before its signature. */
#define signed_by(statement, public_key)                                                          \
	(!crypto_sign_verify_detached((statement)->signature, (const unsigned char *)(statement), \
				      offsetof(typeof(*(statement)), signature), public_key))
#define sign(statement, secret_key)                                                            \
	crypto_sign_detached((statement)->signature, NULL, (const unsigned char *)(statement), \
			     offsetof(typeof(*(statement)), signature), secret_key)

static inline bool same(const bytes32 one, const bytes32 other)
{
	return !memcmp(one, other, sizeof(bytes32));
}

static inline void copy(bytes32 to, const bytes32 from)
{
	memcpy(to, from, sizeof(bytes32));
}

static inline bool among(const bytes32 wanted, const struct set *set)
{
	for (unsigned long i = 0; i < set->count && i < sizeof(set->members) / sizeof(bytes32); i++)
		if (same(wanted, set->members[i]))
			return true;
	return false;
}

#endif
