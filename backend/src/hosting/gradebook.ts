// SPDX-License-Identifier: BSD-2-Clause
// The live gradebook. It keeps each student's row, and works out again only those that a change touches.
import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { totalOf, writtenPointsOf, type Column } from '../course/gradebook.ts';
import type { GradebookRow, LabColumn } from './api.ts';
import { scoreSoFar, type Entry, type Ledger } from './ledger.ts';
import { isEnrolled, type Person } from './store/people.ts';
import { isOpen } from './syllabus.ts';

/** Rows between pauses, in which terminals are served. */
export const AT_A_TIME = 20;

interface Kept {
  person: Person;
  changedAt: number;
  entries?: Entry[];
  row?: GradebookRow;
}

/** The labs that are released. One counts once it is due or, with no due date, once it has a submission. */
export function labsNow(ledger: Ledger): LabColumn[] {
  return ledger.syllabus.assignments.filter(isOpen).map((assignment) => {
    const { id, title, written } = assignment.lab;
    const { due } = assignment.rules;
    const blank = ledger.blank(assignment);
    const counts = due === undefined ? ledger.store.submissions.anyIn(id) : due < Date.now();
    return { id, title, written, most: blank.points + writtenPointsOf(blank), counts };
  });
}

export class LiveGradebook {
  /** Tells this gradebook's stamps from those of one that it has replaced. */
  private readonly name = randomUUID();
  private changes = 0;
  private readonly kept: Map<number, Kept>;
  /** As they were when it was made. */
  readonly labs: LabColumn[];

  constructor(
    readonly ledger: Ledger,
    people: Person[],
  ) {
    this.kept = new Map(
      people.filter(isEnrolled).map((person) => [person.number, { person, changedAt: 0 }]),
    );
    this.labs = labsNow(ledger);
  }

  touch(person: Person): void {
    for (const { number } of this.ledger.withPartners(person)) {
      const old = this.kept.get(number);
      if (old) this.kept.set(number, { person: old.person, changedAt: ++this.changes });
    }
  }

  entriesOf(person: Person): Entry[] {
    const kept = this.kept.get(person.number);
    return kept ? (kept.entries ??= this.ledger.entriesOf(person)) : this.ledger.entriesOf(person);
  }

  /** Every enrolled student, once their rows are worked out. */
  async students(): Promise<Person[]> {
    let done = 0;
    for (const kept of this.kept.values()) {
      if (kept.row !== undefined) continue;
      this.rowOf(kept);
      if (++done % AT_A_TIME === 0) await setImmediate();
    }
    return [...this.kept.values()].map(({ person }) => person);
  }

  async since(stamp: string): Promise<{ stamp: string; whole: boolean; rows: GradebookRow[] }> {
    await this.students();
    const [name, seen] = stamp.split(' ');
    const whole = name !== this.name;
    const rows = [...this.kept.values()].filter(
      ({ changedAt }) => whole || changedAt > Number(seen),
    );
    return {
      stamp: `${this.name} ${this.changes}`,
      whole,
      rows: rows.map((kept) => this.rowOf(kept)),
    };
  }

  /** As the sheets take them. */
  columns(students: Person[]): Column[] {
    const entries = students.map((person) => this.released(person));
    return this.labs.map(({ id, most }, index) => ({
      lab: id,
      most,
      weight: this.ledger.syllabus.course.labs.get(id)?.weight ?? 0,
      standings: new Map(entries.flatMap((own) => [...(own[index]?.column.standings ?? [])])),
    }));
  }

  private released(person: Person): Entry[] {
    return this.entriesOf(person).filter(({ column }) =>
      this.labs.some(({ id }) => id === column.lab),
    );
  }

  private rowOf(kept: Kept): GradebookRow {
    if (kept.row) return kept.row;
    const { number, id, name } = kept.person;
    const entries = this.released(kept.person);
    return (kept.row = {
      number,
      id,
      name,
      cells: entries.map(({ standing }) => [
        scoreSoFar(standing) ?? null,
        standing.status,
        standing.daysLate,
      ]),
      slipDays: entries.reduce((sum, { standing }) => sum + standing.slipDays, 0),
      total: totalOf(
        entries.filter((_, index) => this.labs[index]?.counts).map(({ column }) => column),
        id,
      ),
    });
  }
}
