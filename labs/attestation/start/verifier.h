/* SPDX-License-Identifier: BSD-2-Clause */
#include "protocol.h"

/* Called once before each offer. */
void make_challenge(struct challenge *challenge);

/* Returns the public key for which the record may be sealed, or NULL to refuse the offer. */
const unsigned char *verify(const struct offer *offer, const struct challenge *challenge,
			    const struct policy *policy);
