// SPDX-License-Identifier: BSD-2-Clause
// Reads a student's file. Nothing else in their folder is ever opened or run.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { causeOf, KitError } from '../errors.ts';

/** A hundred times the size of a solution. */
export const LARGEST_KIB = 256;

/** Something that the student must mend. It costs points, and is no fault of the kit. */
export interface Problem {
  problem: string;
}

export function requireFolder(folder: string, lab: string): void {
  const advice = `Give the folder that ./desc lab start ${lab} DIR made.`;
  try {
    fs.opendirSync(folder).closeSync();
  } catch (error) {
    throw new KitError(`${folder}: ${causeOf(error)}. ${advice}`);
  }
}

/** The bytes go to the compiler as they are: it takes CRLF and a byte order mark. */
export function readSubmission(folder: string, name: string): { source: Buffer } | Problem {
  const path = join(folder, name);
  let source: Buffer;
  try {
    const status = fs.lstatSync(path, { throwIfNoEntry: false });
    if (status === undefined)
      return {
        problem: `${name} is missing. It must lie directly in your folder, under that name.`,
      };
    // A link could lead to the solution, or have the compiler quote the key.
    if (!status.isFile())
      return { problem: `${name} must be a plain file, and not a link or a folder.` };
    if (status.size > LARGEST_KIB * 1024)
      return { problem: `${name} is larger than ${LARGEST_KIB} KiB.` };
    const file = fs.openSync(path, fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK);
    source = fs.readFileSync(file);
    fs.closeSync(file);
  } catch (error) {
    return { problem: `${name} cannot be read: ${causeOf(error)}.` };
  }
  if (source.includes(0))
    return { problem: `${name} is not plain text; it may be UTF-16. Save it as UTF-8.` };
  return { source };
}

/** Likewise, for those who need not say why there is none. */
export function sourceIn(folder: string, name: string): Buffer | undefined {
  const found = readSubmission(folder, name);
  return 'source' in found ? found.source : undefined;
}
