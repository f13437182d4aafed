// SPDX-License-Identifier: BSD-2-Clause
// Works out one student's standing in every lab, from what is stored, by the course's own rules.
import { columnsOf, type Column, type GradedLab } from '../course/gradebook.ts';
import { rounded, type Attempt, type Rules, type Standing } from '../course/standing.ts';
import { pointsOf } from '../grader/manifest.ts';
import type { Kind } from './api.ts';
import type { Adjustment } from './store/adjustments.ts';
import type { Person } from './store/people.ts';
import type { Store } from './store/store.ts';
import type { Graded } from './store/submissions.ts';
import type { Assignment, Syllabus } from './syllabus.ts';

/** One student in one lab. */
export interface Entry {
  assignment: Assignment;
  /** With their own extension and partners alone. */
  rules: Rules;
  column: Column;
  standing: Standing;
}

/** A grade from before a lab's checks changed keeps its share of the points, until it is regraded. */
function attemptOf(
  student: string,
  { number, received, status, score, most }: Graded,
  points: number,
): Attempt {
  const scaled = score === null || most === null ? undefined : rounded((score * points) / most);
  return { student, submission: number, received, status, score: scaled };
}

export class Ledger {
  /** The labs whose written parts count, because staff have begun to mark them. */
  private readonly marked: Set<string>;

  constructor(
    readonly store: Store,
    readonly syllabus: Syllabus,
  ) {
    this.marked = new Set([...syllabus.marks.keys(), ...store.adjustments.labsBeingMarked()]);
  }

  isMarked(lab: string): boolean {
    return this.marked.has(lab);
  }

  /** They themselves, and all whose standings their work bears on. */
  withPartners(person: Person): Person[] {
    const ids = new Set(
      this.syllabus.assignments.flatMap(({ teams }) => teams.get(person.id) ?? []),
    );
    ids.delete(person.id);
    return [person, ...[...ids].flatMap((id) => this.store.people.byId(id) ?? [])];
  }

  /** Theirs and their partners' in that lab, oldest first. */
  teamSubmissions(person: Person, lab: string): Graded[] {
    const team = this.syllabus.assignments
      .find((each) => each.lab.id === lab)
      ?.teams.get(person.id);
    return (team?.flatMap((id) => this.store.people.byId(id) ?? []) ?? [person])
      .flatMap(({ number }) => this.store.submissions.of(number, lab))
      .sort((a, b) => a.number - b.number);
  }

  /** Their own, from the page or else from the course's file. */
  markOf(
    { number, id }: Person,
    lab: string,
  ): Pick<Adjustment, 'value' | 'submission' | 'note'> | undefined {
    const inFile = this.syllabus.marks.get(lab)?.get(id);
    return (
      this.store.adjustments
        .of(number)
        .find((each) => each.lab === lab && each.kind === 'written') ??
      (inFile === undefined ? undefined : { value: inFile, submission: null, note: '' })
    );
  }

  /** With nobody's work in it. */
  blank({ lab, rules }: Assignment): GradedLab {
    const marks = this.isMarked(lab.id) ? new Map<string, number>() : undefined;
    return { lab, rules, points: pointsOf(lab), attempts: [], marks };
  }

  entriesOf(person: Person): Entry[] {
    const stored = this.withPartners(person).map(({ id, number }) => ({
      id,
      submissions: this.store.submissions.of(number),
      adjustments: this.store.adjustments.of(number),
    }));

    const { assignments, course, marks } = this.syllabus;
    const labs = assignments.map((assignment): GradedLab => {
      const blank = this.blank(assignment);
      const lab = assignment.lab.id;
      const ids = assignment.teams.get(person.id) ?? [person.id];
      const team = stored.filter(({ id }) => ids.includes(id));
      /** What was set in the page takes the place of what the course's files say. */
      const given = (kind: Kind, inFile?: Map<string, number>) =>
        team.flatMap(({ id, adjustments }): [string, number][] => {
          const value =
            adjustments.find((each) => each.lab === lab && each.kind === kind)?.value ??
            inFile?.get(id);
          return value === undefined ? [] : [[id, value]];
        });
      return {
        ...blank,
        rules: {
          ...blank.rules,
          pairs: [ids],
          extensions: given('extension', assignment.extensions),
        },
        attempts: team.flatMap(({ id, submissions }) =>
          submissions
            .filter((each) => each.lab === lab)
            .map((each) => attemptOf(id, each, blank.points)),
        ),
        marks: blank.marks && new Map(given('written', marks.get(lab))),
        writtenAt: new Map(
          team.flatMap(({ id, adjustments }) => {
            const mark = adjustments.find((each) => each.lab === lab && each.kind === 'written');
            const marked = team
              .flatMap((each) => each.submissions)
              .find(({ number }) => number === mark?.submission);
            return marked ? [[id, marked.received] as const] : [];
          }),
        ),
        overrides: new Map(given('override')),
      };
    });

    return columnsOf(labs, [person], course.slipDays).map((column, index) => ({
      assignment: assignments[index] as Assignment,
      rules: labs[index]?.rules as Rules,
      column,
      standing: column.standings.get(person.id) as Standing,
    }));
  }
}

/** While the written part is not marked, what the rest comes to. */
export function scoreSoFar({ score, attempt, penalty }: Standing): number | undefined {
  return score ?? (attempt && rounded(((attempt.score ?? 0) * (100 - penalty)) / 100));
}
