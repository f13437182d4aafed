// SPDX-License-Identifier: BSD-2-Clause
/* Each enclave draws on a ChaCha20 stream of its own, keyed by the seed that the host gave. */
#include "random.h"
#include "crypto.h"
#include "enclave-memory.h"
#include "syscall.h"

#include <linux/errno.h>
#include <linux/random.h>

/* Linux long had the same limit on one call. It bounds the time for which we hold the lock. */
#define MOST_PER_CALL (32UL << 20)

static u8 key[SEED_SIZE];
static ulong boot_number;

void random_init(const u8 seed[SEED_SIZE], ulong boot)
{
	copy_bytes(key, seed, sizeof(key));
	boot_number = boot;
}

void random_fill(struct enclave *enclave, ulong va, ulong size)
{
	const ulong nonce = boot_number << 48 | enclave->serial;

	for (ulong done = 0; done < size; done += CHACHA20_BLOCK_SIZE) {
		ulong block[CHACHA20_BLOCK_SIZE / sizeof(ulong)] = { 0 };

		crypto_stream_chacha20_xor_ic((u8 *)block, (u8 *)block, sizeof(block),
					      (const u8 *)&nonce, enclave->random_blocks++, key);
		write_enclave(enclave, va + done, block, MIN(size - done, sizeof(block)));
	}
}

enum outcome random_get(struct thread *thread)
{
	ulong va = argument(thread, 0), size = MIN(argument(thread, 1), MOST_PER_CALL);
	enum outcome outcome;

	if ((u32)argument(thread, 2) & ~(GRND_NONBLOCK | GRND_RANDOM | GRND_INSECURE))
		return answer(thread, -EINVAL);
	outcome = prepare_to_write(thread, va, size);
	/* defence G7-random { */
	if (outcome == FORWARD) {
		random_fill(thread->enclave, va, size);
		return answer(thread, size);
	}
	/* } */
	return outcome;
}
