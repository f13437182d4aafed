// SPDX-License-Identifier: BSD-2-Clause
// Finds a lab's files in what a student sent: folders and zips, with enclosing folders or without.
import { BlobReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js';
import { openAsBlob } from 'node:fs';
import * as fs from 'node:fs/promises';
import { basename, join } from 'node:path';
import { causeOf } from '../errors.ts';
import { LARGEST_KIB } from '../grader/submission.ts';
import { isLitter, ZIP } from './hand-ins.ts';

/** A lab's folder has about 30 entries. */
export const LIMITS = { entries: 20_000, zipMiB: 256 };

/** Only a person can tell what was meant, so it gets no score. */
export class Unreadable extends Error {}

interface Candidate {
  /** From the class's folder, through any zip. */
  path: string[];
  size: number;
  read: () => Promise<Buffer>;
}

async function* filesInZip(
  zip: string,
  path: string[],
): AsyncGenerator<Candidate | undefined, void> {
  const blob = await openAsBlob(zip);
  if (blob.size > LIMITS.zipMiB * 2 ** 20)
    throw new Error(`${path.join('/')} is larger than ${LIMITS.zipMiB} MiB`);
  const reader = new ZipReader(new BlobReader(blob), { checkCrc32: true, useWebWorkers: false });
  for await (const entry of reader.getEntriesGenerator()) {
    // Some of Windows' archivers write backslashes.
    const inside = entry.filename.split(/[/\\]/).filter((name) => name !== '.');
    yield entry.directory || inside.some(isLitter)
      ? undefined
      : {
          path: [...path, ...inside],
          size: Math.max(entry.uncompressedSize, entry.compressedSize),
          read: async () => Buffer.from(await entry.getData(new Uint8ArrayWriter())),
        };
  }
}

/** It yields once for each entry. It follows no link, which could lead to another's work. */
async function* filesAt(
  place: string,
  path: string[],
): AsyncGenerator<Candidate | undefined, void> {
  const status = await fs.lstat(place);
  if (status.isFile() && ZIP.test(place)) return yield* filesInZip(place, path);
  yield status.isFile() ? { path, size: status.size, read: () => fs.readFile(place) } : undefined;
  if (!status.isDirectory()) return;
  for await (const { name } of await fs.opendir(place))
    if (!isLitter(name)) yield* filesAt(join(place, name), [...path, name]);
}

async function candidatesIn(handIns: string[]): Promise<Candidate[]> {
  const found: (Candidate | undefined)[] = [];
  for (const handIn of handIns) {
    if ((await fs.lstat(handIn)).isSymbolicLink())
      throw new Error(`${basename(handIn)} is a link. Put a copy in its place`);
    for await (const candidate of filesAt(handIn, [basename(handIn)]))
      if (found.push(candidate) > LIMITS.entries)
        throw new Error(`it has more than ${LIMITS.entries} files and folders`);
  }
  return found.filter((candidate) => candidate !== undefined);
}

async function contentOf({ path, size, read }: Candidate): Promise<Buffer> {
  if (size > LARGEST_KIB * 1024)
    throw new Error(`${path.join('/')} is larger than ${LARGEST_KIB} KiB`);
  return read();
}

/** A copy in a folder below, such as old/, gives way to the one above it. Others must agree. */
async function oneOf(copies: Candidate[]): Promise<Buffer | undefined> {
  const [first, ...others] = copies.toSorted((a, b) => a.path.length - b.path.length);
  if (first === undefined) return undefined;
  const content = await contentOf(first);
  const folder = first.path.slice(0, -1);
  for (const other of others) {
    const isBelow =
      other.path.length > first.path.length && folder.every((name, at) => other.path[at] === name);
    if (!isBelow && !content.equals(await contentOf(other)))
      throw new Error(`${first.path.join('/')} and ${other.path.join('/')} differ. Remove one`);
  }
  return content;
}

/** Those of the `wanted` files that are there, whatever the case of their names. */
export async function gather(handIns: string[], wanted: string[]): Promise<Map<string, Buffer>> {
  const files = new Map<string, Buffer>();
  try {
    const candidates = await candidatesIn(handIns);
    for (const name of wanted) {
      const file = await oneOf(
        candidates.filter(({ path }) => path.at(-1)?.toLowerCase() === name.toLowerCase()),
      );
      if (file !== undefined) files.set(name, file);
    }
    // Such as a tar file, or a zip in a zip: the work may well be in it.
    if (files.size === 0 && candidates[0] !== undefined)
      throw new Error(`it has ${candidates[0].path.join('/')}, but no ${wanted.join(' or ')}`);
  } catch (error) {
    throw new Unreadable(`The submission cannot be read: ${causeOf(error)}.`);
  }
  return files;
}
