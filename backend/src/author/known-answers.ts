// SPDX-License-Identifier: BSD-2-Clause
// A lab's answers/: right and wrong files for each half, and what each should lose.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { causeOf, KitError } from '../errors.ts';
import { HALVES, type HalfName, type Lab } from '../grader/manifest.ts';
import { withStub } from '../grader/stubs.ts';

const expectation = z.strictObject({
  loses: z.literal('all').or(z.array(z.string())),
  says: z.string().optional(),
});
const index = z.record(z.enum(HALVES), z.record(z.string(), expectation));

export interface KnownAnswer extends z.infer<typeof expectation> {
  name: string;
  half: HalfName;
  /** A stub changes the half's solution. */
  source(solution: string): string;
}

const read = (...path: string[]): string => fs.readFileSync(join(...path), 'utf8');

/** A submission is one file, so the headers that answers share are pasted in. */
function pasted(folder: string, file: string): string {
  return read(folder, file).replace(/^#include "(.*)"$/gm, (line, header: string) =>
    fs.existsSync(join(folder, header)) ? pasted(folder, header) : line,
  );
}

export function knownAnswers(lab: Lab): KnownAnswer[] {
  const folder = join(lab.folder, 'answers');
  try {
    const listed = index.parse(JSON.parse(read(folder, 'answers.json')));
    const files = fs.readdirSync(folder).filter((name) => /\.(c|S|txt|stub)$/.test(name));
    const names = HALVES.flatMap((half) => Object.keys(listed[half]));
    const odd = [...files, ...names].find((name) => files.includes(name) !== names.includes(name));
    if (odd !== undefined) throw new Error(`${odd} must be both a file and listed in answers.json`);
    return HALVES.flatMap((half) =>
      Object.entries(listed[half]).map(([name, expected]) => ({
        ...expected,
        name,
        half,
        source: (solution: string) =>
          name.endsWith('.stub') ? withStub(solution, read(folder, name)) : pasted(folder, name),
      })),
    );
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : causeOf(error);
    throw new KitError(`${folder}: ${cause}.`);
  }
}
