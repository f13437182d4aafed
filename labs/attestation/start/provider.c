// SPDX-License-Identifier: BSD-2-Clause
/* Part 2's provider, which the kit links with your verifier.c. To read; the kit uses its own copy.
 */
#include "verifier.h"

int main(int argc, char *argv[])
{
	struct policy policy = read_policy(argv[argc - 2], argv[argc - 1]);
	unsigned char record[RECORD_SIZE];
	struct link client;

	make_secret(record, sizeof(record));
	for (client = serve();;) {
		const unsigned char *key;
		struct challenge challenge = { 0 };
		struct offer offer;
		struct parcel parcel = { 0 };

		make_challenge(&challenge);
		send_to(client, &challenge, sizeof(challenge));
		receive_from(client, &offer, sizeof(offer));
		key = verify(&offer, &challenge, &policy);
		/* Was it accepted, and for the key in the quote? */
		report('V', key != NULL, key && !memcmp(key, offer.quote.claim.key, 32));
		if (key && crypto_box_seal(parcel.box, record, sizeof(record), key))
			memset(&parcel, 0, sizeof(parcel));
		send_to(client, &parcel, sizeof(parcel));
	}
}
