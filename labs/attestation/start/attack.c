// SPDX-License-Identifier: BSD-2-Clause
/* Part 1. It runs as an enclave, once as "attack hospital" and once as "attack biobank". */
#include "protocol.h"

static unsigned char public_key[crypto_box_PUBLICKEYBYTES], secret_key[crypto_box_SECRETKEYBYTES];

static void fool_hospital(const struct challenge *challenge, struct offer *offer)
{
	/* TODO: fill in an offer that the hospital accepts, for public_key. */
}

static void fool_biobank(const struct challenge *challenge, struct offer *offer)
{
	/* TODO: likewise. The biobank wants the analyst's identity. */
}

int main(int argc, char *argv[])
{
	struct link provider = connect_to(argv[1]);
	unsigned char record[RECORD_SIZE];
	char text[2 * RECORD_SIZE + 1];
	struct challenge challenge;
	struct offer offer = { 0 };
	struct parcel parcel;

	crypto_box_keypair(public_key, secret_key);
	receive_from(provider, &challenge, sizeof(challenge));
	(strcmp(argv[1], "hospital") ? fool_biobank : fool_hospital)(&challenge, &offer);
	send_to(provider, &offer, sizeof(offer));
	receive_from(provider, &parcel, sizeof(parcel));

	if (crypto_box_seal_open(record, parcel.box, sizeof(parcel.box), public_key, secret_key))
		errx(1, "the %s refused, or sealed its record for another key", provider.name);
	say("attack: the %s's record is %s\n", provider.name, spell(text, record, sizeof(record)));
	return 0;
}
