// SPDX-License-Identifier: BSD-2-Clause
// What getrandom() gives an enclave. firmware/manager/random.c is the original.
import { createCipheriv } from 'node:crypto';

const BLOCK_SIZE = 64;
const FIRST_BOOT = 1n;

/** Block 0 is AT_RANDOM's. How many more the C library takes before main() is its own affair. */
const FIRST_REQUESTS = [1, 2, 3, 4];

export function randomBlock(seed: Buffer, serial: number, block: number): Buffer {
  // OpenSSL takes the last four words of ChaCha20's state: here a 64-bit counter and nonce.
  const counterAndNonce = Buffer.alloc(16);
  counterAndNonce.writeBigUInt64LE(BigInt(block));
  counterAndNonce.writeBigUInt64LE((FIRST_BOOT << 48n) | BigInt(serial), 8);
  return createCipheriv('chacha20', seed, counterAndNonce).update(Buffer.alloc(BLOCK_SIZE));
}

/** A program's own first request gets the start of one of these. Serials count enclaves from 1. */
export function firstRandomBlocks(seed: Buffer, serial: number): Buffer[] {
  return FIRST_REQUESTS.map((block) => randomBlock(seed, serial, block));
}
