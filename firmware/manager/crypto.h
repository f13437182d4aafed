/* SPDX-License-Identifier: BSD-2-Clause */
/* The functions of libsodium that we use. Its own headers need a C library. */
#pragma once

#include "base.h"

#define CHACHA20_BLOCK_SIZE 64

int crypto_stream_chacha20_xor_ic(u8 *out, const u8 *in, unsigned long long size, const u8 nonce[8],
				  uint64_t block, const u8 key[32]);

int crypto_generichash_blake2b(void *hash, size_t hash_size, const void *in,
			       unsigned long long size, const u8 *key, size_t key_size);
int crypto_sign_ed25519_seed_keypair(u8 public_key[32], u8 secret_key[64], const u8 seed[32]);
int crypto_sign_ed25519_detached(u8 signature[64], unsigned long long *signature_size,
				 const void *message, unsigned long long size,
				 const u8 secret_key[64]);
