// SPDX-License-Identifier: BSD-2-Clause
// What the kit keeps for its user, outside the cache: losing it would lose work.
import { randomBytes, randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { causeOf, KitError } from './errors.ts';

const KEY_SIZE = 32;

export function userData(...path: string[]): string {
  const base = process.env.XDG_DATA_HOME ?? '';
  return join(isAbsolute(base) ? base : join(homedir(), '.local/share'), 'desc', ...path);
}

/** The key appears whole or not at all, so commands that start together agree on one. */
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

/** The key in this file, which is made on first use. */
export function storedKey(path: string): Buffer {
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
