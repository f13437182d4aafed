// SPDX-License-Identifier: BSD-2-Clause
// What a change does to the gradebook. A preview makes the very same change, looks, and takes it back.
import type { Difference } from './api.ts';
import type { Classroom } from './classroom.ts';
import { Ledger, scoreSoFar, type Entry } from './ledger.ts';
import { isEnrolled, type Person } from './store/people.ts';

function cellOf({ standing }: Entry): string {
  const { status, daysLate, slipDays } = standing;
  const remarks = [
    status !== 'graded' && status,
    daysLate > 0 && `days late: ${daysLate}`,
    slipDays > 0 && `slip days: ${slipDays}`,
  ].filter(Boolean);
  return `${scoreSoFar(standing) ?? 'no score'}${remarks.length > 0 ? ` (${remarks.join(', ')})` : ''}`;
}

/** In every lab, as slip days carry over, and for partners too. */
export function differencesBy(
  classroom: Classroom,
  people: Person[],
  make: () => void,
): Difference[] {
  const { store, gradebook, syllabus } = classroom;
  const all = people.flatMap((person) => gradebook.ledger.withPartners(person)).filter(isEnrolled);
  const touched = [...new Map(all.map((person) => [person.number, person])).values()];
  const before = touched.map((person) => gradebook.entriesOf(person).map(cellOf));
  make();
  const ledger = new Ledger(store, syllabus);
  return touched.flatMap((person, row) =>
    ledger.entriesOf(person).flatMap((entry, index) => {
      const { number, id, name } = person;
      const cells = { before: before[row]?.[index] ?? '', after: cellOf(entry) };
      return cells.before === cells.after
        ? []
        : { number, id, name, lab: entry.column.lab, ...cells };
    }),
  );
}

export function logDifferences(
  { store }: Classroom,
  actor: Person,
  differences: Difference[],
): void {
  for (const { number, lab, before, after } of differences)
    store.journal.add(actor.id, `The score went from ${before} to ${after}`, {
      person: number,
      lab,
    });
}
