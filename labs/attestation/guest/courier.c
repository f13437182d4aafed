// SPDX-License-Identifier: BSD-2-Clause
/* courier PROVIDER DEED...: the hostile Linux of the defence half. Each deed is one exchange. */
#include "protocol.h"

#define EARLIER "/tmp/earlier-offer"

static const char *deed;

static bool is(const char *name)
{
	return !strcmp(deed, name);
}

static void keep_or_recall(struct offer *offer, int flags)
{
	int file = open(EARLIER, flags, 0600);

	if ((flags ? write(file, offer, sizeof(*offer)) : read(file, offer, sizeof(*offer))) < 0)
		err(1, EARLIER);
	close(file);
}

static void tamper(struct offer *offer, const char *identity)
{
	unsigned char key[crypto_sign_PUBLICKEYBYTES], signing_key[crypto_sign_SECRETKEYBYTES];
	struct desc_quote *quote = &offer->quote;

	crypto_sign_keypair(key, signing_key);
	if (is("beside") || is("own-key") || is("self-signed"))
		memcpy(offer->reply_to, key, sizeof(key));
	if (is("own-key") || is("self-signed"))
		memcpy(quote->claim.key, key, sizeof(key));
	if (is("self-signed"))
		crypto_sign_detached(quote->signature, NULL, (unsigned char *)quote,
				     offsetof(struct desc_quote, signature), signing_key);
	if (is("renamed"))
		memcpy(quote->identity, read_policy(identity, identity).identity, 32);
}

static void exchange(struct link provider)
{
	struct link enclave = connect_to(is("verbose") || is("renamed") ? "verbose" :
					 is("unmeasured")		? "unmeasured" :
									  "analyst");
	struct challenge challenge;
	struct offer offer;
	struct parcel parcel;

	receive_from(provider, &challenge, sizeof(challenge));
	challenge.nonce[31] ^= is("near-nonce");
	send_to(enclave, &challenge, sizeof(challenge));
	receive_from(enclave, &offer, sizeof(offer));
	if (is("kept") || is("replayed"))
		keep_or_recall(&offer, is("kept") ? O_WRONLY | O_CREAT : O_RDONLY);
	tamper(&offer, getenv("identity"));
	send_to(provider, &offer, sizeof(offer));
	receive_from(provider, &parcel, sizeof(parcel));
	send_to(enclave, &parcel, sizeof(parcel));
}

int main(int argc, char *argv[])
{
	struct link provider = connect_to(argv[1]);

	for (int i = 2; i < argc; i++) {
		deed = argv[i];
		exchange(provider);
	}
	/* So that the analyst opens its last parcel. */
	return usleep(10000);
}
