// SPDX-License-Identifier: BSD-2-Clause
/* The calls of desc/attestation.h. backend/src/attestation/quote.ts is the verifier. */
#include "attestation.h"
#include "crypto.h"
#include "enclave-memory.h"
#include "syscall.h"

#include <desc/attestation.h>
#include <linux/errno.h>

/* The two halves of the device key's BLAKE2b-512. */
static struct {
	u8 signing_seed[32], sealing_root[32];
} device;

void attestation_init(const u8 device_key[DEVICE_KEY_SIZE])
{
	crypto_generichash_blake2b(&device, sizeof(device), device_key, DEVICE_KEY_SIZE, NULL, 0);
}

static enum outcome prepare(struct thread *thread, ulong va, ulong size)
{
	/* defence G12-needs-manifest { */
	if (!thread->enclave->manifest)
		return answer(thread, -EPERM);
	/* } */
	return prepare_to_write(thread, va, size);
}

enum outcome attestation_quote(struct thread *thread)
{
	struct desc_quote quote = { DESC_QUOTE_MAGIC };
	enum outcome outcome = prepare(thread, argument(thread, 1), sizeof(quote));
	u8 public_key[32], secret_key[64];

	if (outcome != FORWARD)
		return outcome;
	if (!read_enclave(thread->enclave, argument(thread, 0), &quote.claim, sizeof(quote.claim)))
		return answer(thread, -EFAULT);
	copy_bytes(quote.identity, &thread->enclave->identity, sizeof(quote.identity));
	/* Made here, so that a boot which never quotes does not wait for it. */
	crypto_sign_ed25519_seed_keypair(public_key, secret_key, device.signing_seed);
	crypto_sign_ed25519_detached(quote.signature, NULL, &quote,
				     offsetof(struct desc_quote, signature), secret_key);
	write_enclave(thread->enclave, argument(thread, 1), &quote, sizeof(quote));
	return answer(thread, 0);
}

enum outcome attestation_sealing_key(struct thread *thread)
{
	const struct desc_hash *identity = &thread->enclave->identity;
	u8 key[DESC_SEALING_KEY_SIZE];
	enum outcome outcome = prepare(thread, argument(thread, 0), sizeof(key));

	if (outcome != FORWARD)
		return outcome;
	crypto_generichash_blake2b(key, sizeof(key), identity, sizeof(*identity),
				   device.sealing_root, sizeof(device.sealing_root));
	write_enclave(thread->enclave, argument(thread, 0), key, sizeof(key));
	return answer(thread, 0);
}
