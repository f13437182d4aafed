// SPDX-License-Identifier: BSD-2-Clause
#include "verifier.h"

void make_challenge(struct challenge *challenge)
{
	make_secret(challenge->nonce, sizeof(challenge->nonce));
}

const unsigned char *verify(const struct offer *offer, const struct challenge *challenge,
			    const struct policy *policy)
{
	const struct desc_quote *quote = &offer->quote;
	size_t signed_size = offsetof(struct desc_quote, signature);

	if (crypto_sign_verify_detached(quote->signature, (const unsigned char *)quote, signed_size,
					policy->device))
		return NULL;
	/* The device might one day sign other things with the same key. */
	if (strncmp(quote->magic, DESC_QUOTE_MAGIC, sizeof(quote->magic)))
		return NULL;
	if (memcmp(quote->identity, policy->identity, sizeof(policy->identity)))
		return NULL;
	if (memcmp(quote->claim.nonce, challenge->nonce, sizeof(challenge->nonce)))
		return NULL;
	return quote->claim.key;
}
