/* SPDX-License-Identifier: BSD-2-Clause */
/*
 * Two system calls that the Manager answers and Linux never sees. Each returns 0, or fails with
 * EPERM in an enclave that has no manifest, and with ENOSYS in a plain process.
 */
#pragma once

/* (const struct desc_claim *claim, struct desc_quote *quote) */
#define __NR_desc_quote 245
/* (unsigned char key[DESC_SEALING_KEY_SIZE]): the same for this identity on this device, alone */
#define __NR_desc_sealing_key 246

#define DESC_SEALING_KEY_SIZE 32
#define DESC_QUOTE_MAGIC "DESC quote 1"

struct desc_claim {
	unsigned char nonce[32]; /* the verifier's, to show that the quote is fresh */
	unsigned char key[32]; /* a public key whose secret half never leaves the enclave */
};

struct desc_quote {
	char magic[16];
	unsigned char identity[32];
	struct desc_claim claim;
	unsigned char signature[64]; /* Ed25519, of all the above, by the device key */
};
