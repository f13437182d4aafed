// SPDX-License-Identifier: BSD-2-Clause
// What staff see of the whole class.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { courseSheet, labSheet, type Format } from '../class/sheets.ts';
import { deadlineOf, teamOf } from '../course/standing.ts';
import { daysLate } from '../course/time.ts';
import { HALVES } from '../grader/manifest.ts';
import { nameOf } from '../grader/results.ts';
import { HttpError } from '../server/routes.ts';
import type { CheckFailures, Gradebook, Marking } from './api.ts';
import type { Classroom } from './classroom.ts';
import { AT_A_TIME } from './gradebook.ts';
import type { Entry } from './ledger.ts';
import type { Room } from './room.ts';
import type { Person } from './store/people.ts';
import type { Store } from './store/store.ts';
import type { Assignment } from './syllabus.ts';

export async function gradebookOf(
  { gradebook, store, problem }: Classroom,
  room: Room,
  since: string,
): Promise<Gradebook> {
  const { waiting, faults } = store.submissions.countOwed();
  return {
    ...(await gradebook.since(since)),
    labs: gradebook.labs,
    live: [...room.seated].map(({ person }) => person.number),
    load: `Machines: ${room.seated.size} of ${room.seats}, and ${room.line.size} in line. Submissions to grade: ${waiting}.`,
    notices: [
      problem,
      faults > 0 &&
        `The kit has failed on ${faults} of the submissions, and keeps trying. Each one's entry has the cause.`,
    ].filter((notice) => typeof notice === 'string'),
  };
}

export function failuresOf({ submissions }: Store, { lab }: Assignment): CheckFailures {
  const [first, last] = [submissions.failures(lab.id, 'min'), submissions.failures(lab.id, 'max')];
  const checks = HALVES.flatMap((half) =>
    lab.halves[half].checks.map(({ id, title }) => {
      const failing = (students: string[][]): number =>
        students.filter((failed) => failed.includes(id)).length;
      return {
        name: nameOf({ half, label: lab.halves[half].label, title }),
        first: failing(first),
        last: failing(last),
      };
    }),
  );
  return {
    students: last.length,
    checks: checks.sort((a, b) => b.last - a.last || b.first - a.first),
  };
}

/** The newest that is no later, in days, than the attempt that counts, or than the one that has a mark. */
function submissionToMark(
  { gradebook }: Classroom,
  person: Person,
  { rules, standing, column }: Entry,
  marked = 0,
): number | undefined {
  const deadline = deadlineOf(rules, teamOf(rules, person.id)) ?? Infinity;
  return gradebook.ledger
    .teamSubmissions(person, column.lab)
    .findLast(
      ({ number, received }) =>
        number === marked || daysLate(deadline, received, rules.zone) <= standing.daysLate,
    )?.number;
}

export async function markingOf(
  classroom: Classroom,
  { lab, teams }: Assignment,
): Promise<Marking> {
  const { ledger } = classroom.gradebook;
  const rubric = join(lab.folder, 'rubric.md');
  const enrolled = new Map(
    (await classroom.gradebook.students()).map((person) => [person.id, person]),
  );
  const students: Marking['students'] = [];
  for (const person of enrolled.values()) {
    const team = (teams.get(person.id) ?? [person.id]).flatMap((id) => enrolled.get(id) ?? []);
    const mark = ledger.markOf(person, lab.id);
    // A partner's mark counts for all, so a pair is listed once.
    if (
      mark === undefined &&
      (person !== team[0] || team.some((each) => each !== person && ledger.markOf(each, lab.id)))
    )
      continue;
    const marked = mark?.submission ?? undefined;
    const submission = submissionToMark(
      classroom,
      person,
      classroom.entryOf(person, lab.id),
      marked,
    );
    if (submission === undefined) continue;
    const name = team.map((each) => each.name || each.id).join(' and ');
    const given = {
      mark: mark?.value,
      note: mark?.note ?? '',
      marked: marked === submission ? undefined : marked,
    };
    students.push({ number: person.number, id: person.id, name, submission, ...given });
    if (students.length % AT_A_TIME === 0) await setImmediate();
  }
  return {
    rubric: existsSync(rubric) ? readFileSync(rubric, 'utf8') : 'This kit has no rubrics.',
    students,
  };
}

/** Of one lab, or of the course. */
export async function sheetOf(
  { gradebook, syllabus }: Classroom,
  format: Format,
  lab: string | null,
): Promise<string> {
  const students = await gradebook.students();
  const columns = gradebook.columns(students);
  if (lab === null) {
    const counted = columns.filter((_, index) => gradebook.labs[index]?.counts);
    if (counted.length === 0)
      throw new HttpError(409, 'No lab is due yet. Export one by its name.');
    return courseSheet(format, counted, students);
  }
  const column = columns.find((each) => each.lab === lab);
  if (column === undefined) throw new HttpError(404, 'No such lab is released.');
  return labSheet(format, column, students, syllabus.course.labs.get(lab)?.zone);
}
