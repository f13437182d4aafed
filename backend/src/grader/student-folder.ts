// SPDX-License-Identifier: BSD-2-Clause
// The files that a student is given, and writing them without harm to any that exist.
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { causeOf, KitError } from '../errors.ts';
import { home, packed, requireSources } from '../kit.ts';
import { builtLab } from './built-lab.ts';
import type { Half, Lab } from './manifest.ts';
import { withoutMarkers, withStub } from './stubs.ts';
import { sourceIn } from './submission.ts';

/** Says whose folder it is, so that later commands need no --student. */
export const RECORD = '.desc-student.json';

export const studentId = z.string().regex(/^[^\p{C}]{1,200}$/u);
export const ANONYMOUS = 'anonymous';

const read = (...path: string[]): string => fs.readFileSync(join(...path), 'utf8');

function filesUnder(folder: string): [string, string][] {
  return fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => fs.statSync(join(folder, name)).isFile())
    .map((name) => [name, read(folder, name)]);
}

/** Headers that every lab's students get, in include/. */
const givenHeaders = (): string => home('labs/common/given');

export function solutionText(lab: Lab, half: Half, answers = ''): string {
  // A kit for staff has them, with the rubric.
  if (!fs.existsSync(join(lab.folder, 'rubric.md'))) requireSources('solutions');
  if (half.kind === 'answers') return answers;
  if (half.kind !== 'firmware') return read(lab.folder, 'solution', half.file);
  return withoutMarkers(read(home('firmware/manager', half.file)));
}

export function startingText(lab: Lab, half: Half): string {
  if (half.kind !== 'firmware' || packed('kit')) return read(lab.folder, 'start', half.file);
  return withStub(solutionText(lab, half), read(lab.folder, 'start.stub'));
}

function managerHeaders(lab: Lab): [string, string][] {
  if (lab.halves.defence.kind !== 'firmware') return [];
  const files = filesUnder(join(builtLab(lab).shown, 'firmware'));
  return files.filter(([name]) => name.endsWith('.h'));
}

interface Wanted {
  student?: string;
  solution?: boolean;
  /** The solution of an `answers` half. */
  answers?: string;
}

function filesFor(lab: Lab, student: string, { solution, answers }: Wanted): Map<string, string> {
  return new Map([
    ...filesUnder(join(lab.folder, 'start')),
    ...filesUnder(givenHeaders()).map(([name, text]) => [`include/${name}`, text] as const),
    ...managerHeaders(lab),
    ['include/desc/kernel.h', read(home('kernel/include/desc/kernel.h'))],
    ...['sbi.h', 'attestation.h'].map(
      (name) => [`include/desc/${name}`, read(home('firmware/include/desc', name))] as const,
    ),
    ['include/desc/note.h', read(home('hardware/include/desc/note.h'))],
    ['primer.md', read(home('docs/primer.md'))],
    ...Object.values(lab.halves).map(
      (half) =>
        [half.file, solution ? solutionText(lab, half, answers) : startingText(lab, half)] as const,
    ),
    [RECORD, `${JSON.stringify({ student })}\n`],
  ]);
}

const exists = (path: string): boolean =>
  fs.lstatSync(path, { throwIfNoEntry: false }) !== undefined;

function holds(folder: string, name: string, text: string): boolean {
  return sourceIn(folder, name)?.toString() === text;
}

/** On a full disk it leaves no stump, which a later start would take for the student's work. */
function writeNew(path: string, text: string): void {
  const file = fs.openSync(path, 'wx');
  try {
    fs.writeFileSync(file, text);
  } catch (error) {
    fs.rmSync(path);
    throw error;
  } finally {
    fs.closeSync(file);
  }
}

/** Returns the names of the files that were already there with other contents, and are kept. */
export function writeStudentFolder(lab: Lab, folder: string, wanted: Wanted): string[] {
  const { student, solution } = wanted;
  const files = filesFor(lab, student ?? recordedStudent(folder), wanted);
  try {
    const kept = [...files]
      .filter(([name, text]) => exists(join(folder, name)) && !holds(folder, name, text))
      .map(([name]) => name);
    if (kept.includes(RECORD) && student !== undefined)
      throw new KitError(
        `${folder} was started for ${recordedStudent(folder)}. Give a new folder.`,
      );
    if (solution && kept.length > 0)
      throw new KitError(
        `${folder} has its own ${kept.join(', ')}. Give the solution a new folder.`,
      );
    for (const [name, text] of files) {
      const path = join(folder, name);
      fs.mkdirSync(dirname(path), { recursive: true });
      if (!exists(path)) writeNew(path, text);
    }
    return kept;
  } catch (error) {
    if (error instanceof KitError) throw error;
    throw new KitError(`${folder}: cannot write the lab there: ${causeOf(error)}.`);
  }
}

export function recordedStudent(folder: string): string {
  const record = sourceIn(folder, RECORD);
  if (record === undefined) return ANONYMOUS;
  try {
    return z.object({ student: studentId }).parse(JSON.parse(record.toString())).student;
  } catch {
    // The id only varies the secrets, so a damaged record must not cost a grade.
    return ANONYMOUS;
  }
}
