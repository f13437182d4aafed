// SPDX-License-Identifier: BSD-2-Clause
// Grades a roster's submissions on all cores, and writes the sheet.
import * as fs from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import pLimit from 'p-limit';
import { causeOf, KitError } from '../errors.ts';
import { builtLab } from '../grader/built-lab.ts';
import { pointsOf, type Lab } from '../grader/manifest.ts';
import { findHandIns } from './hand-ins.ts';
import { mark } from './mark.ts';
import { readRoster } from './roster.ts';
import { sheetOf, type Format, type Marked } from './sheets.ts';

export interface ClassOptions {
  roster: string;
  out: string;
  format: Format;
  reports?: string;
  jobs?: number;
}

const say = (message: string): void => console.error(`desc: ${message}`);

function isSameFile(...paths: [string, string]): boolean {
  const [a, b] = paths.map((path) => fs.statSync(path, { throwIfNoEntry: false }));
  return a !== undefined && a.ino === b?.ino && a.dev === b.dev;
}

/** Before the grading, and not an hour into it. Returns the folder of the reports. */
function prepareOutput(lab: Lab, folder: string, { roster, out, reports }: ClassOptions): string {
  const place = reports ?? join(dirname(out), `${lab.id}-reports`);
  try {
    if (isSameFile(out, roster)) throw new Error('it is the roster');
    if (isSameFile(place, folder)) throw new Error('the reports need a folder of their own');
    if (fs.statSync(out, { throwIfNoEntry: false })?.isDirectory())
      throw new Error('it is a folder');
    fs.accessSync(fs.existsSync(out) ? out : dirname(out), fs.constants.W_OK);
    fs.mkdirSync(place, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new KitError(`cannot write ${out}, with reports in ${place}: ${causeOf(error)}.`);
  }
  return resolve(place);
}

function summarise(marks: Marked[], strays: string[]): void {
  const statuses = [...new Set(marks.map(({ status }) => status))].sort();
  const count = (status: string): number => marks.filter((each) => each.status === status).length;
  say(statuses.map((status) => `${status}: ${count(status)}`).join('; '));
  if (strays.length > 0) say(`Not on the roster, and not graded: ${strays.join(', ')}`);
  for (const each of marks)
    if (each.score === undefined) say(`${each.id} has no score. ${each.cause}`);
}

export async function gradeClass(lab: Lab, folder: string, options: ClassOptions): Promise<void> {
  const students = readRoster(options.roster);
  const { paths, strays } = findHandIns(folder, students);
  const reports = prepareOutput(lab, folder, options);
  builtLab(lab);

  let done = 0;
  const marks = await pLimit(options.jobs ?? availableParallelism()).map(
    students,
    async (student): Promise<Marked> => {
      const { id } = student;
      const marked = { ...student, ...(await mark(lab, id, paths.get(id) ?? [], reports)) };
      const score = marked.score === undefined ? '' : `, ${marked.score} of ${pointsOf(lab)}`;
      say(`[${++done}/${students.length}] ${id}: ${marked.status}${score}`);
      return marked;
    },
  );
  fs.writeFileSync(options.out, sheetOf(options.format, lab, marks));
  summarise(marks, strays);
  say(`Wrote ${options.out}. The reports are in ${reports}.`);
  if (marks.some(({ status }) => status === 'fault of the kit'))
    throw new KitError('the kit failed for some students. Run this again to grade only those.');
}
