// SPDX-License-Identifier: BSD-2-Clause
// Writes a course's gradebook, from what grade-class has kept.
import { writeFileSync } from 'node:fs';
import { columnsOf } from '../course/gradebook.ts';
import { KitError } from '../errors.ts';
import { gradedLabs } from './records.ts';
import { courseSheet } from './sheets.ts';
import { readStaffFiles, say, sayWhoHasNoScore, type StaffOptions } from './staff-files.ts';

export function exportGradebook(options: StaffOptions): void {
  const { course, students, marks } = readStaffFiles(options);
  const graded = course === undefined ? [] : gradedLabs(course, marks);
  if (course === undefined || graded.length === 0)
    throw new KitError('no lab of this course is graded yet. Run grade-class with --course.');
  const columns = columnsOf(graded, students, course.slipDays);
  writeFileSync(options.out, courseSheet(options.format, columns, students));
  columns.forEach(sayWhoHasNoScore);
  const left = [...course.labs.keys()].filter((id) => !columns.some(({ lab }) => lab === id));
  if (left.length > 0) say(`Not graded yet, and not in the total: ${left.join(', ')}`);
  say(`Wrote ${options.out}.`);
}
