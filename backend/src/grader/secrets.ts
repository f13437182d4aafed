// SPDX-License-Identifier: BSD-2-Clause
// The instructor's key, and the secrets of one run that come from it.
import { createHmac, randomBytes, randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { causeOf, KitError } from '../errors.ts';
import type { Draw } from './scenario.ts';

const KEY_SIZE = 32;

/** With the key, these decide all that is random in a run. */
export interface RunIdentity {
  lab: string;
  student: string;
  nonce: string;
}

export interface Secrets {
  seed(scenario: string): Buffer;
  draw: Draw;
}

export const newNonce = (): string => randomBytes(8).toString('hex');

function keyPath(): string {
  const data = process.env.XDG_DATA_HOME ?? '';
  return join(isAbsolute(data) ? data : join(homedir(), '.local/share'), 'desc/instructor.key');
}

/** The key appears whole or not at all, so graders that start together agree on one. */
function createKey(path: string): void {
  const draft = `${path}.${randomUUID()}`;
  fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  fs.writeFileSync(draft, randomBytes(KEY_SIZE), { mode: 0o600 });
  try {
    fs.linkSync(draft, path);
  } catch (error) {
    if (!fs.existsSync(path)) throw error;
  } finally {
    fs.rmSync(draft);
  }
}

export function instructorKey(path = keyPath()): Buffer {
  let key: Buffer;
  try {
    if (!fs.existsSync(path)) createKey(path);
    key = fs.readFileSync(path);
  } catch (error) {
    throw new KitError(
      `cannot use the key ${path}: ${causeOf(error)}. XDG_DATA_HOME sets its place.`,
    );
  }
  if (key.length !== KEY_SIZE)
    throw new KitError(`the key ${path} is damaged. Restore it, or delete it to get a new one.`);
  return key;
}

export function secretsOf(key: Buffer, { lab, student, nonce }: RunIdentity): Secrets {
  const derive = (purpose: string, label: string): Buffer =>
    createHmac('sha256', key)
      .update(JSON.stringify([lab, student, nonce, purpose, label]))
      .digest();
  // A student's firmware can read the seed, so the draws do not come from it.
  return {
    seed: (scenario) => derive('seed', scenario),
    draw: (label, limit) => Number(derive('draw', label).readBigUInt64LE() % BigInt(limit)),
  };
}
