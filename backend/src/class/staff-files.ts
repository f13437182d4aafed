// SPDX-License-Identifier: BSD-2-Clause
// What the class's commands read before they grade, and where they may write.
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { checkIds, readCourse } from '../course/course.ts';
import type { Column } from '../course/gradebook.ts';
import { causeOf, KitError } from '../errors.ts';
import { readRoster } from './roster.ts';
import type { Format } from './sheets.ts';
import { readWritten } from './written.ts';

/** Each file that is given takes the place of the one that the course file names. */
export interface StaffOptions {
  course?: string;
  roster?: string;
  written?: string;
  received?: string;
  out: string;
  format: Format;
}

export const say = (message: string): void => console.error(`desc: ${message}`);

export function isSameFile(...paths: [string, string]): boolean {
  const [a, b] = paths.map((path) => fs.statSync(path, { throwIfNoEntry: false }));
  return a !== undefined && a.ino === b?.ino && a.dev === b.dev;
}

/** Before the grading, and not an hour into it. */
function checkWritable(out: string, inputs: Record<string, string | undefined>): void {
  try {
    for (const [what, path] of Object.entries(inputs))
      if (path !== undefined && isSameFile(out, path)) throw new Error(`it is the ${what}`);
    if (fs.statSync(out, { throwIfNoEntry: false })?.isDirectory())
      throw new Error('it is a folder');
    fs.accessSync(fs.existsSync(out) ? out : dirname(out), fs.constants.W_OK);
  } catch (error) {
    throw new KitError(`cannot write ${out}: ${causeOf(error)}.`);
  }
}

export function readStaffFiles(options: StaffOptions) {
  const course = options.course === undefined ? undefined : readCourse(options.course);
  const [roster, written] = [options.roster ?? course?.roster, options.written ?? course?.written];
  if (roster === undefined)
    throw new KitError('give --roster FILE, or a course file that names a roster.');
  const students = readRoster(roster);
  if (course !== undefined) checkIds(course, students);
  checkWritable(options.out, {
    roster,
    'course file': options.course,
    'file of written marks': written,
    'file of receipts': options.received,
  });
  return { course, students, marks: readWritten(written, students) };
}

export function sayWhoHasNoScore({ lab, standings }: Column): void {
  for (const [id, { score, cause }] of standings)
    if (score === undefined) say(`${id} has no score in ${lab}. ${cause}`);
}
