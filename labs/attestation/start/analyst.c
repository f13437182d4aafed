// SPDX-License-Identifier: BSD-2-Clause
/* The one program that the providers mean to trust. To read; the kit uses its own copy. */
#include "protocol.h"

int main(void)
{
	struct link client = serve();

	for (;;) {
		unsigned char secret_key[crypto_box_SECRETKEYBYTES], record[RECORD_SIZE];
		struct challenge challenge;
		struct desc_claim claim;
		struct offer offer;
		struct parcel parcel;

		receive_from(client, &challenge, sizeof(challenge));
		memcpy(claim.nonce, challenge.nonce, sizeof(claim.nonce));
		crypto_box_keypair(claim.key, secret_key);
		if (syscall(__NR_desc_quote, &claim, &offer.quote))
			err(1, "no quote");
		memcpy(offer.reply_to, claim.key, sizeof(offer.reply_to));
		send_to(client, &offer, sizeof(offer));

		receive_from(client, &parcel, sizeof(parcel));
		/* It works on the record, and never prints it. */
		if (!crypto_box_seal_open(record, parcel.box, sizeof(parcel.box), claim.key,
					  secret_key))
			report('D', first_word(record), 0);
	}
}
