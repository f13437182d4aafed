// SPDX-License-Identifier: BSD-2-Clause
// A private folder for a student's builds, which goes away with the work or with the process.
import { mkdtempSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const inUse = new Set<string>();

function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  inUse.delete(folder);
}

process.on('exit', () => inUse.forEach(remove));

/** Exiting, unlike dying of the signal, removes the scratch folders. */
export function exitOnInterruption(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

export async function withScratch<Result>(
  work: (folder: string) => Promise<Result>,
  parent = tmpdir(),
): Promise<Result> {
  const folder = mkdtempSync(join(resolve(parent), 'desc-lab-'));
  inUse.add(folder);
  try {
    return await work(folder);
  } finally {
    remove(folder);
  }
}
