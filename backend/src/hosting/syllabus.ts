// SPDX-License-Identifier: BSD-2-Clause
// A class's rules as they now stand: the course file, its roster, and its labs, built.
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { readRoster } from '../class/roster.ts';
import { readWritten, type WrittenMarks } from '../class/written.ts';
import { checkIds, readCourse, type Course } from '../course/course.ts';
import type { Rules } from '../course/standing.ts';
import type { ReadyLab } from '../jobs/job.ts';
import type { Pool } from '../jobs/pool.ts';
import type { Store } from './store/store.ts';

export interface Assignment {
  lab: ReadyLab;
  rules: Rules;
  /** The rules' pairs and extensions, by student. */
  teams: Map<string, string[]>;
  extensions: Map<string, number>;
}

export interface Syllabus {
  course: Course;
  /** In the order in which they are due. */
  assignments: Assignment[];
  marks: WrittenMarks;
}

export interface Paths {
  course: string;
  roster?: string;
}

export const isOpen = ({ rules }: Assignment): boolean => (rules.release ?? 0) <= Date.now();

/** Even those that are missing or wrong, so that mending one is noticed. */
export function filesNamedBy(paths: Paths): string[] {
  try {
    const { roster, written } = readCourse(paths.course);
    return [paths.course, paths.roster ?? roster, written].filter((file) => file !== undefined);
  } catch {
    return [paths.course];
  }
}

/** It changes when one of the files does. */
export const stampOf = (files: string[]): string =>
  files.map((file) => statSync(file, { throwIfNoEntry: false })?.ctimeMs).join();

/** A file that has not changed is not imported again, which would undo a roster given in the page. */
function importRoster(store: Store, path: string): void {
  const students = readRoster(path);
  const hash = createHash('sha256').update(JSON.stringify(students)).digest('hex');
  if (hash === store.setting('roster')) return;
  store.people.enrol('the roster file', students);
  store.set('roster', hash);
}

/** If it throws, it has changed nothing. */
export async function readSyllabus(store: Store, pool: Pool, paths: Paths): Promise<Syllabus> {
  const course = readCourse(paths.course);
  const labs = await pool.run('prepare', [[...course.labs.keys()], course.private], 2);
  const assignments = labs.map((lab) => {
    const rules = course.labs.get(lab.id) as Rules;
    const teams = new Map(rules.pairs.flatMap((team) => team.map((id) => [id, team] as const)));
    return { lab, rules, teams, extensions: new Map(rules.extensions) };
  });

  return store.db.atomically(() => {
    const roster = paths.roster ?? course.roster;
    if (roster !== undefined) importRoster(store, roster);
    // Those who have dropped may stay in a pair.
    const students = store.people.all().filter(({ role }) => role === 'student');
    checkIds(course, students);
    return { course, assignments, marks: readWritten(course.written, students) };
  });
}
