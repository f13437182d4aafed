// SPDX-License-Identifier: BSD-2-Clause
// Keeps the traces of the last few runs in the cache, and none in a student's folder.
import * as fs from 'node:fs/promises';
import { join } from 'node:path';
import { causeOf, KitError } from '../errors.ts';
import { cache } from '../kit.ts';

/** A grade's traces take about 10 MB. */
const RUNS_KEPT = 16;

/** Makes a private folder for one run's traces. The oldest such folders go. */
export async function newTraceFolder(lab: string): Promise<string> {
  const all = cache('traces');
  await fs.mkdir(all, { recursive: true });
  const oldestFirst = (await fs.readdir(all)).sort();
  for (const name of oldestFirst.slice(0, 1 - RUNS_KEPT))
    await fs.rm(join(all, name), { recursive: true, force: true });
  const time = new Date().toISOString().replace(/[-:]|\..*/g, '');
  return fs.mkdtemp(join(all, `${time}-${lab}-`));
}

export async function writeTrace(path: string, lines: string | Buffer): Promise<void> {
  try {
    await fs.writeFile(path, lines);
  } catch (error) {
    throw new KitError(`${path}: cannot write the trace: ${causeOf(error)}.`);
  }
}
