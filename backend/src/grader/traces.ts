// SPDX-License-Identifier: BSD-2-Clause
// Keeps the traces of the last few runs in the cache, and none in a student's folder.
import * as fs from 'node:fs/promises';
import { join } from 'node:path';
import { causeOf, KitError } from '../errors.ts';
import { cache } from '../kit.ts';

/** A grade's traces take about 10 MB. */
const RUNS_KEPT = 16;
/** However many run at once, each has time to write its traces, and its reader to open them. */
const SPARED_MS = 60_000;

const stampOf = (time: number): string => new Date(time).toISOString().replace(/[-:]|\..*/g, '');

/** Makes a private folder for one run's traces. The oldest such folders go. */
export async function newTraceFolder(lab: string): Promise<string> {
  const all = cache('traces');
  await fs.mkdir(all, { recursive: true });
  const oldestFirst = (await fs.readdir(all)).sort();
  const spared = stampOf(Date.now() - SPARED_MS);
  for (const name of oldestFirst.slice(0, 1 - RUNS_KEPT))
    if (name < spared) await fs.rm(join(all, name), { recursive: true, force: true });
  return fs.mkdtemp(join(all, `${stampOf(Date.now())}-${lab}-`));
}

export async function writeTrace(path: string, lines: string | Buffer): Promise<void> {
  try {
    await fs.writeFile(path, lines);
  } catch (error) {
    throw new KitError(`${path}: cannot write the trace: ${causeOf(error)}.`);
  }
}
