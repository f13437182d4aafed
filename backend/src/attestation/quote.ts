// SPDX-License-Identifier: BSD-2-Clause
// The verifier of quotes. firmware/include/desc/attestation.h has their layout.
import { createHash, createPrivateKey, createPublicKey, verify } from 'node:crypto';
import { join } from 'node:path';
import { storedKey, userData } from '../user-data.ts';

const MAGIC = Buffer.from('DESC quote 1\0\0\0\0');
const [IDENTITY, NONCE, KEY, SIGNATURE] = [16, 48, 80, 112];
export const QUOTE_SIZE = 176;

/** What PKCS #8 and SubjectPublicKeyInfo put before a bare Ed25519 key (RFC 8410). */
const PRIVATE_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');
const PUBLIC_PREFIX = Buffer.from('302a300506032b6570032100', 'hex');

/** Each in hexadecimal. */
export interface Expected {
  /** The device's public key. */
  device: string;
  identity: string;
  nonce: string;
}

export type Verdict = { key: string } | { problem: string };

/** The secret of this user's emulated device. */
export const deviceKey = (folder = userData()): Buffer => storedKey(join(folder, 'device.key'));

/** That of a machine which is given none. */
export const deviceKeyFor = (seed: Buffer): Buffer => createHash('sha256').update(seed).digest();

/** What a chip's maker would certify. firmware/manager/attestation.c derives the same. */
export function devicePublicKey(secret: Buffer): string {
  const seed = createHash('blake2b512').update(secret).digest().subarray(0, 32);
  const key = Buffer.concat([PRIVATE_PREFIX, seed]);
  return createPublicKey(createPrivateKey({ key, format: 'der', type: 'pkcs8' }))
    .export({ format: 'der', type: 'spki' })
    .toString('hex', PUBLIC_PREFIX.length);
}

export function verifyQuote(quote: Buffer, { device, identity, nonce }: Expected): Verdict {
  if (quote.length !== QUOTE_SIZE || !quote.subarray(0, IDENTITY).equals(MAGIC))
    return { problem: `this is no quote, which is ${QUOTE_SIZE} bytes that start "DESC quote 1"` };
  const key = Buffer.concat([PUBLIC_PREFIX, Buffer.from(device, 'hex')]);
  const signer = createPublicKey({ key, format: 'der', type: 'spki' });
  if (!verify(null, quote.subarray(0, SIGNATURE), signer, quote.subarray(SIGNATURE)))
    return { problem: 'that device did not sign it' };
  if (quote.toString('hex', IDENTITY, NONCE) !== identity)
    return { problem: `it is from another enclave, ${quote.toString('hex', IDENTITY, NONCE)}` };
  if (quote.toString('hex', NONCE, KEY) !== nonce)
    return { problem: 'it answers another nonce, so it may be an old one' };
  return { key: quote.toString('hex', KEY, SIGNATURE) };
}
