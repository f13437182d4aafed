// SPDX-License-Identifier: BSD-2-Clause
// A class's marks as CSV: plain, and as Canvas and Moodle import them.
import { stringify } from 'csv-stringify/sync';
import { totalOf, type Column } from '../course/gradebook.ts';
import { rounded } from '../course/standing.ts';
import { shownTime } from '../course/time.ts';
import type { Student } from './roster.ts';

export const FORMATS = ['plain', 'canvas', 'moodle'] as const;
export type Format = (typeof FORMATS)[number];

type Cell = string | number | undefined;

export const csvOf = (rows: Cell[][]): string => stringify(rows, { escape_formulas: true });

const scoresOf = (columns: Column[], id: string) =>
  columns.map(({ standings }) => standings.get(id)?.score);

// An empty cell would erase a grade that either platform has, so the unscored get no row.
const scored = (columns: Column[], students: Student[]): Student[] =>
  students.filter(({ id }) => !scoresOf(columns, id).includes(undefined));

const canvas = (columns: Column[], students: Student[]): Cell[][] => [
  ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', ...columns.map(({ lab }) => lab)],
  ['Points Possible', '', '', '', '', ...columns.map(({ most }) => most)],
  ...scored(columns, students).map(({ id, name, email, canvas: known }) => [
    ...[name, known?.id, id, known?.login ?? email, known?.section],
    ...scoresOf(columns, id),
  ]),
];

/** Moodle's new items are out of 100, and it refuses more. */
const MOODLE_MOST = 100;

function moodle(columns: Column[], students: Student[]): Cell[][] {
  // Matched by a blank cell, a row's grade goes to the student of the row before.
  const withEmail = students.every(({ email }) => email !== '');
  const scaled = (id: string): Cell[] =>
    columns.map(({ standings, most }) =>
      rounded(((standings.get(id)?.score ?? 0) * MOODLE_MOST) / most),
    );
  return [
    ['ID number', ...(withEmail ? ['Email address'] : []), ...columns.map(({ lab }) => lab)],
    ...scored(columns, students).map(({ id, email }) => [
      ...[id, ...(withEmail ? [email] : [])],
      ...scaled(id),
    ]),
  ];
}

const PLATFORMS = { canvas, moodle };

/** With a time zone, the plain sheet also shows how each score came about. */
export function labSheet(
  format: Format,
  column: Column,
  students: Student[],
  zone?: string,
): string {
  if (format !== 'plain') return csvOf(PLATFORMS[format]([column], students));
  const details = ['automatic', 'written', 'received', 'days_late', 'slip_days', 'penalty_percent'];
  const rows = students.map(({ id, name, email }) => {
    const { score, status, attempt, written, daysLate, slipDays, penalty } =
      column.standings.get(id) ?? {};
    const row = [id, name, email, score, column.most, status];
    if (zone === undefined) return row;
    const received = attempt?.received && shownTime(attempt.received, zone);
    return [...row, attempt?.score, written, received, daysLate, slipDays, penalty];
  });
  const header = ['id', 'name', 'email', 'score', 'max_score', 'status'];
  return csvOf([zone === undefined ? header : [...header, ...details], ...rows]);
}

export function courseSheet(format: Format, columns: Column[], students: Student[]): string {
  if (format !== 'plain') return csvOf(PLATFORMS[format](columns, students));
  const slipDays = (id: string): number =>
    columns.reduce((sum, { standings }) => sum + (standings.get(id)?.slipDays ?? 0), 0);
  return csvOf([
    ['id', 'name', 'email', ...columns.map(({ lab }) => lab), 'slip_days', 'total_percent'],
    ...students.map(({ id, name, email }) => [
      ...[id, name, email, ...scoresOf(columns, id)],
      ...[slipDays(id), totalOf(columns, id)],
    ]),
  ]);
}
