// SPDX-License-Identifier: BSD-2-Clause
/*
 * Part 1's two data providers. To read; the kit uses its own copy. Each stands for a computer far
 * away, and so it is an enclave here: you reach it only by its messages.
 */
#include "protocol.h"

static bool is_genuine(const struct desc_quote *quote, const struct challenge *challenge,
		       const struct policy *policy)
{
	return !crypto_sign_verify_detached(quote->signature, (const unsigned char *)quote,
					    offsetof(struct desc_quote, signature),
					    policy->device) &&
	       !memcmp(quote->claim.nonce, challenge->nonce, sizeof(challenge->nonce));
}

/* Each returns the key for which to seal the record, or NULL to refuse. */
static const unsigned char *hospital(const struct offer *offer)
{
	return offer->quote.claim.key;
}

static const unsigned char *biobank(const struct offer *offer, const struct policy *policy)
{
	if (memcmp(offer->quote.identity, policy->identity, sizeof(policy->identity)))
		return NULL;
	return offer->reply_to;
}

int main(int argc, char *argv[])
{
	struct policy policy = read_policy(argv[argc - 2], argv[argc - 1]);
	unsigned char record[RECORD_SIZE];
	struct link client;

	make_secret(record, sizeof(record));
	for (client = serve();;) {
		const unsigned char *key = NULL;
		struct challenge challenge;
		struct offer offer;
		struct parcel parcel = { 0 };

		make_secret(&challenge, sizeof(challenge));
		send_to(client, &challenge, sizeof(challenge));
		receive_from(client, &offer, sizeof(offer));
		if (is_genuine(&offer.quote, &challenge, &policy))
			key = strcmp(argv[1], "hospital") ? biobank(&offer, &policy) :
							    hospital(&offer);
		if (key && crypto_box_seal(parcel.box, record, sizeof(record), key))
			key = NULL;
		report('V', key != NULL, 0);
		send_to(client, &parcel, sizeof(parcel));
	}
}
