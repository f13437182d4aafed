// SPDX-License-Identifier: BSD-2-Clause
// Grades a roster's submissions on all cores, and writes the sheet.
import * as fs from 'node:fs';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import pLimit from 'p-limit';
import { rulesFor } from '../course/course.ts';
import { columnsOf, type Column } from '../course/gradebook.ts';
import type { Attempt } from '../course/standing.ts';
import { causeOf, KitError } from '../errors.ts';
import { builtLab } from '../grader/built-lab.ts';
import { gradeFolder } from '../grader/grade.ts';
import { pointsOf, type Lab } from '../grader/manifest.ts';
import { withPrivate } from '../grader/private.ts';
import { requireSandbox } from '../sandbox/sandbox.ts';
import { findHandIns, type HandIn } from './hand-ins.ts';
import { mark, type Grader } from './mark.ts';
import { readReceipts } from './receipts.ts';
import { gradedLabs, reportsBeside, writeRecord } from './records.ts';
import { labSheet } from './sheets.ts';
import {
  isSameFile,
  readStaffFiles,
  say,
  sayWhoHasNoScore,
  type StaffOptions,
} from './staff-files.ts';

export interface ClassOptions extends StaffOptions {
  private?: string;
  reports?: string;
  jobs?: number;
  queue?: URL;
}

/** Submissions that wait in a queue at a time. */
const QUEUED = 256;

function makeReports(lab: Lab, folder: string, { course, out, reports }: ClassOptions): string {
  const place = reports ?? reportsBeside(course ?? out, lab.id);
  try {
    if (isSameFile(place, folder)) throw new Error('they need a folder of their own');
    fs.mkdirSync(place, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new KitError(`cannot write the reports in ${place}: ${causeOf(error)}.`);
  }
  return resolve(place);
}

async function graderFor({
  queue,
}: ClassOptions): Promise<{ grader: Grader; jobs: number; close?: () => void }> {
  if (queue !== undefined)
    return { ...(await (await import('./by-queue.ts')).graderBy(queue)), jobs: QUEUED };
  await requireSandbox();
  return { grader: gradeFolder, jobs: availableParallelism() };
}

async function markAll(lab: Lab, handIns: HandIn[], reports: string, grader: Grader, jobs: number) {
  let done = 0;
  const attempts = await pLimit(jobs).map(handIns, async (handIn): Promise<Attempt> => {
    const { student, received } = handIn;
    const marked = await mark(lab, handIn, reports, grader);
    const score = marked.score === undefined ? '' : `, ${marked.score} of ${pointsOf(lab)}`;
    say(`[${++done}/${handIns.length}] ${student}: ${marked.status}${score}`);
    return { student, received, ...marked };
  });
  return attempts.filter(({ status }) => status !== 'no submission');
}

function summarise(column: Column, strays: string[]): void {
  const statuses = [...column.standings.values()].map(({ status }) => status).sort();
  const count = (status: string): number => statuses.filter((each) => each === status).length;
  say([...new Set(statuses)].map((status) => `${status}: ${count(status)}`).join('; '));
  if (strays.length > 0) say(`Not on the roster, and not graded: ${strays.join(', ')}`);
  sayWhoHasNoScore(column);
}

export async function gradeClass(plain: Lab, folder: string, options: ClassOptions): Promise<void> {
  const { course, students, marks } = readStaffFiles(options);
  const rules = rulesFor(course, plain.id);
  const lab = withPrivate(plain, options.private ?? course?.private);
  if (rules.due !== undefined && options.received === undefined)
    throw new KitError(`${lab.id} has a due date. Give the times of receipt with --received FILE.`);
  if (options.written !== undefined && !marks.has(lab.id))
    throw new KitError(`the written marks ${options.written} have no column ${lab.id}.`);
  const receipts =
    options.received === undefined
      ? undefined
      : readReceipts(options.received, students, rules.zone);
  const { handIns, strays } = findHandIns(folder, students, receipts);
  builtLab(lab);
  const reports = makeReports(lab, folder, options);
  const { grader, jobs, close } = await graderFor(options);

  const attempts = await markAll(lab, handIns, reports, grader, options.jobs ?? jobs);
  close?.();
  const graded = { lab, rules, points: pointsOf(lab), attempts, marks: marks.get(lab.id) };
  writeRecord(reports, graded);
  const labs = course === undefined ? [graded] : gradedLabs(course, marks);
  for (const column of columnsOf(labs, students, course?.slipDays ?? 0)) {
    if (column.lab !== lab.id) continue;
    const zone = (course ?? options.written) === undefined ? undefined : rules.zone;
    fs.writeFileSync(options.out, labSheet(options.format, column, students, zone));
    summarise(column, strays);
  }
  say(`Wrote ${options.out}. The reports are in ${reports}.`);
  if (attempts.some(({ status }) => status === 'fault of the kit'))
    throw new KitError('the kit failed for some students. Run this again to grade only those.');
}
