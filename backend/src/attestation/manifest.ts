// SPDX-License-Identifier: BSD-2-Clause
// A manifest's bytes, as firmware/include/desc/manifest.h defines them, and the identity they give.
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { causeOf, KitError } from '../errors.ts';
import { MIB } from '../machine/spec.ts';
import { PAGE, type Elf } from './elf.ts';

const MAGIC = 'DESC manifest 1\0';
const LARGEST_MANIFEST = 64 * MIB;
const [MOST_SEGMENTS, SEGMENT_WORDS] = [16, 6];
const NAME_SIZE = 256;
export const HEAD_SIZE = 1024;

export interface Contents {
  program: Elf;
  loader: Elf | undefined;
  argv: string[];
  environment: string[];
  /** What the program may map. Each is read when its turn comes. */
  files: Iterable<{ name: string; bytes: Buffer }>;
}

const hashOf = (bytes: Buffer): Buffer =>
  createHash('blake2b512').update(bytes).digest().subarray(0, 32);

export const identityOf = (manifest: Buffer): string => hashOf(manifest).toString('hex');

const padded = (bytes: Buffer, size: number): Buffer => Buffer.concat([bytes], size);

const words = (values: number[]): Buffer => Buffer.from(BigUint64Array.from(values, BigInt).buffer);

export function encodeManifest({ program, loader, argv, environment, files }: Contents): Buffer {
  const hashes: Buffer[] = [];
  const addPages = (bytes: Buffer): [first: number, count: number] => {
    const first = hashes.length;
    for (let at = 0; at < bytes.length; at += PAGE)
      hashes.push(hashOf(padded(bytes.subarray(at, at + PAGE), PAGE)));
    return [first, hashes.length - first];
  };

  const segments = [program, loader].flatMap((elf, inLoader) =>
    (elf?.segments ?? []).map(({ address, size, perms, content }) =>
      words([inLoader, address, size, perms, ...addPages(content)]),
    ),
  );
  if (segments.length > MOST_SEGMENTS)
    throw new KitError(`the program and its loader have more than ${MOST_SEGMENTS} segments.`);
  const entries = Array.from(files, ({ name, bytes }) =>
    Buffer.concat([
      padded(Buffer.from(name), NAME_SIZE),
      words([bytes.length, addPages(bytes)[0]]),
      padded(bytes, HEAD_SIZE),
    ]),
  );
  const strings = Buffer.from([...argv, ...environment].map((text) => `${text}\0`).join(''));

  const manifest = Buffer.concat([
    Buffer.from(MAGIC),
    words([Number(program.movable), program.entry, program.headers.address, program.headers.count]),
    words([Number(loader !== undefined), loader?.entry ?? 0]),
    words([argv.length, environment.length, strings.length]),
    words([segments.length, entries.length, hashes.length]),
    Buffer.concat(segments, MOST_SEGMENTS * SEGMENT_WORDS * 8),
    Buffer.concat(entries),
    Buffer.concat(hashes),
    strings,
  ]);
  if (manifest.length > LARGEST_MANIFEST)
    throw new KitError('these files are too large for one manifest, which holds about 8 GiB.');
  return manifest;
}

export function readManifest(path: string): Buffer {
  let manifest: Buffer | undefined;
  try {
    if (statSync(path).size <= LARGEST_MANIFEST) manifest = readFileSync(path);
  } catch (error) {
    throw new KitError(`--manifest ${path}: ${causeOf(error)}.`);
  }
  if (manifest?.toString('latin1', 0, MAGIC.length) !== MAGIC)
    throw new KitError(`--manifest ${path}: this is no manifest. ./desc manifest makes one.`);
  return manifest;
}
