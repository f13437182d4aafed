// SPDX-License-Identifier: BSD-2-Clause
/* Part 2. verifier.h says what each function must do. */
#include "verifier.h"

void make_challenge(struct challenge *challenge)
{
	/* TODO: a nonce that no earlier quote can hold. */
}

const unsigned char *verify(const struct offer *offer, const struct challenge *challenge,
			    const struct policy *policy)
{
	/* TODO: this trusts anyone. */
	return offer->reply_to;
}
