// SPDX-License-Identifier: BSD-2-Clause
/* Part 2's main(), which the kit links with your controller.c. To read; the kit has its own copy.
 */
#include "controller.h"

#define REQUESTS 3
#define REPLIES 4

unsigned char tenant_keys[TENANTS][crypto_sign_PUBLICKEYBYTES];
unsigned char public_key[crypto_box_PUBLICKEYBYTES], secret_key[crypto_box_SECRETKEYBYTES];

static void receive(void *message, size_t size)
{
	if (read(REQUESTS, message, size) != (ssize_t)size)
		exit(0);
}

static void answer(const void *message, size_t size)
{
	if (write(REPLIES, message, size) != (ssize_t)size)
		err(1, "answering");
}

int main(void)
{
	/* This exchange stands in for attestation. The lab's operator leaves it alone. */
	receive(tenant_keys, sizeof(tenant_keys));
	crypto_box_keypair(public_key, secret_key);
	start();
	answer(public_key, sizeof(public_key));

	for (;;) {
		struct request request;
		struct reply reply = { 0 };

		receive(&request, sizeof(request));
		if (request.call == CALL_ADMIT)
			reply.accepted = admit(&request.manifest);
		else if (request.call == CALL_PROCESS)
			reply.accepted = process(&request.parcel, &reply.result);
		else
			reply.accepted = release(&request.parcel);
		answer(&reply, sizeof(reply));
	}
}
