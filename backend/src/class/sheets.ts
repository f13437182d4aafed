// SPDX-License-Identifier: BSD-2-Clause
// A class's marks as CSV: plain, and as Canvas and Moodle import them.
import { stringify } from 'csv-stringify/sync';
import { pointsOf, type Lab } from '../grader/manifest.ts';
import type { Mark } from './mark.ts';
import type { Student } from './roster.ts';

export type Marked = Student & Mark;

type Cell = string | number | undefined;

const SHEETS = {
  plain: (lab: Lab, marks: Marked[]): Cell[][] => [
    ['id', 'name', 'email', 'score', 'max_score', 'status'],
    ...marks.map((each) => [
      each.id,
      each.name,
      each.email,
      each.score,
      pointsOf(lab),
      each.status,
    ]),
  ],
  // An empty cell would erase a grade that either platform has, so the unscored get no row.
  canvas: (lab: Lab, marks: Marked[]): Cell[][] => [
    ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', lab.id],
    ['Points Possible', '', '', '', '', pointsOf(lab)],
    ...scored(marks).map(({ id, name, email, score, canvas }) => [
      name,
      canvas?.id,
      id,
      canvas?.login ?? email,
      canvas?.section,
      score,
    ]),
  ],
  moodle: (lab: Lab, marks: Marked[]): Cell[][] => [
    ['ID number', 'Email address', lab.id],
    ...scored(marks).map(({ id, email, score }) => [id, email, score]),
  ],
};

export type Format = keyof typeof SHEETS;

const scored = (marks: Marked[]): Marked[] => marks.filter(({ score }) => score !== undefined);

export function sheetOf(format: Format, lab: Lab, marks: Marked[]): string {
  return stringify(SHEETS[format](lab, marks), { escape_formulas: true });
}
