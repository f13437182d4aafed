/* SPDX-License-Identifier: BSD-2-Clause */
/* The functions of libsodium that we use. Its own headers need a C library. */
#ifndef CRYPTO_H
#define CRYPTO_H

#include "base.h"

#define CHACHA20_BLOCK_SIZE 64

int crypto_stream_chacha20_xor_ic(u8 *out, const u8 *in, unsigned long long size, const u8 nonce[8],
				  uint64_t block, const u8 key[32]);

#endif
