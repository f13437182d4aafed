// SPDX-License-Identifier: BSD-2-Clause
// Writes a file or a folder that must not exist yet.
import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { causeOf, KitError } from './errors.ts';
import { withScratch } from './scratch.ts';

/** `make` fills the path that it is given, which becomes `out` only once it is whole. */
export async function makeNew(
  out: string,
  make: (draft: string, scratch: string) => void | Promise<void>,
  option = '--out',
): Promise<void> {
  let beside: string;
  try {
    const status = fs.statSync(out, { throwIfNoEntry: false });
    if (status && !(status.isDirectory() && fs.readdirSync(out).length === 0))
      throw new Error('it exists. Remove it, or give another name');
    beside = dirname(resolve(out));
    fs.accessSync(beside, fs.constants.W_OK);
  } catch (error) {
    throw new KitError(`${option} ${out}: ${causeOf(error)}.`);
  }
  await withScratch(async (scratch) => {
    await make(join(scratch, 'draft'), scratch);
    fs.renameSync(join(scratch, 'draft'), out);
  }, beside);
  console.error(`desc: Wrote ${out}.`);
}
