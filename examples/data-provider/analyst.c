// SPDX-License-Identifier: BSD-2-Clause
/*
 * Prints the mean of a data set that nobody else on this machine sees. Linux carries each message:
 *
 *   in   a nonce
 *   out  a quote over that nonce and a new public key
 *   in   the provider's public key, and the data, encrypted for those two keys
 *   out  the mean
 */
#include <desc/attestation.h>
#include <err.h>
#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

#define LARGEST_MESSAGE (16 << 20)

static unsigned char message[LARGEST_MESSAGE];

static void receive(void *to, size_t size)
{
	if (!fread(to, size, 1, stdin))
		errx(1, "the provider has gone");
}

static void send_quote(unsigned char secret_key[32])
{
	struct desc_claim claim;
	struct desc_quote quote;

	receive(claim.nonce, sizeof(claim.nonce));
	randombytes_buf(secret_key, 32);
	crypto_scalarmult_base(claim.key, secret_key);
	if (syscall(__NR_desc_quote, &claim, &quote))
		err(1, "no quote; is this an enclave with a manifest?");
	fwrite(&quote, sizeof(quote), 1, stdout);
	fflush(stdout);
}

static char *receive_data(const unsigned char secret_key[32])
{
	/* Each key encrypts one message. */
	static const unsigned char nonce[crypto_aead_chacha20poly1305_IETF_NPUBBYTES];
	unsigned char their_key[32], shared[32], key[32];
	unsigned long long size;

	receive(their_key, sizeof(their_key));
	size = fread(message, 1, sizeof(message), stdin);
	if (crypto_scalarmult(shared, secret_key, their_key) ||
	    crypto_hash_sha256(key, shared, sizeof(shared)) ||
	    crypto_aead_chacha20poly1305_ietf_decrypt(message, &size, NULL, message, size, NULL, 0,
						      nonce, key))
		errx(1, "the data is not for this enclave, was changed, or is over 16 MiB");
	message[size] = '\0';
	return (char *)message;
}

int main(void)
{
	unsigned char secret_key[32];
	double sum = 0;
	long count = 0;

	if (sodium_init() < 0)
		return 1;
	send_quote(secret_key);
	for (char *next = receive_data(secret_key), *end;; next = end, count++) {
		double value = strtod(next, &end);

		if (end == next)
			break;
		sum += value;
	}
	printf("The mean of %ld records is %g.\n", count, sum / count);
}
