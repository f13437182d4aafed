// SPDX-License-Identifier: BSD-2-Clause
// provider.ts DATA IDENTITY DEVICE COMMAND...
// Starts COMMAND, which it does not trust, and sends DATA only to the enclave with that identity.
import { spawn } from 'node:child_process';
import * as crypto from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { QUOTE_SIZE, verifyQuote } from '../../backend/src/attestation/quote.ts';

async function receive(stream: Readable, size: number): Promise<Buffer> {
  for (;;) {
    const bytes = stream.read(size) as Buffer | null;
    if (bytes !== null || stream.readableEnded) return bytes ?? Buffer.alloc(0);
    await Promise.race([once(stream, 'readable'), once(stream, 'end')]);
  }
}

function encryptFor(enclaveKey: Buffer, data: Buffer): Buffer {
  const ours = crypto.generateKeyPairSync('x25519');
  const publicKey = crypto.createPublicKey({
    format: 'jwk',
    key: { kty: 'OKP', crv: 'X25519', x: enclaveKey.toString('base64url') },
  });
  const shared = crypto.diffieHellman({ privateKey: ours.privateKey, publicKey });
  const key = crypto.createHash('sha256').update(shared).digest();
  const cipher = crypto.createCipheriv('chacha20-poly1305', key, Buffer.alloc(12), {
    authTagLength: 16,
  });
  const ourKey = Buffer.from(ours.publicKey.export({ format: 'jwk' }).x ?? '', 'base64url');
  return Buffer.concat([ourKey, cipher.update(data), cipher.final(), cipher.getAuthTag()]);
}

const [path = '', identity = '', device = '', command = '', ...args] = process.argv.slice(2);
const data = readFileSync(path);
const remote = spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'] });
remote.stdin.on('error', () => undefined);

const nonce = crypto.randomBytes(32);
remote.stdin.write(nonce);
const quote = await receive(remote.stdout, QUOTE_SIZE);
const verdict = verifyQuote(quote, { device, identity, nonce: nonce.toString('hex') });
if ('key' in verdict) {
  remote.stdin.end(encryptFor(Buffer.from(verdict.key, 'hex'), data));
} else {
  console.error(`Nothing was sent. The quote is refused: ${verdict.problem}.`);
  remote.stdin.end();
  process.exitCode = 1;
}
remote.stdout.pipe(process.stdout);
