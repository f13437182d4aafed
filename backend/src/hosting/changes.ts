// SPDX-License-Identifier: BSD-2-Clause
// What staff change of grades. A preview makes the very same change, looks, and takes it back.
import { z } from 'zod';
import { counted } from '../../../trace/src/views/format.ts';
import { parseTime } from '../course/time.ts';
import { causeOf, KitError } from '../errors.ts';
import { HttpError } from '../server/routes.ts';
import type { Change, Difference, Regrade } from './api.ts';
import type { Classroom } from './classroom.ts';
import { Ledger, scoreSoFar, type Entry } from './ledger.ts';
import { valueOf } from './progress.ts';
import { isEnrolled, type Person } from './store/people.ts';

export const change: z.ZodType<Change> = z.strictObject({
  person: z.int(),
  lab: z.string(),
  kind: z.enum(['written', 'extension', 'override']),
  value: z.string().trim().max(100),
  note: z
    .string()
    .trim()
    .max(4000)
    .regex(/^[^\0]*$/),
  read: z.strictObject({ submission: z.int(), mark: z.number().optional() }).optional(),
});

const NAMES = { written: 'written mark', extension: 'extension', override: 'override' };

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
function differencesBy(classroom: Classroom, people: Person[], make: () => void): Difference[] {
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

function logDifferences({ store }: Classroom, actor: Person, differences: Difference[]): void {
  for (const { number, lab, before, after } of differences)
    store.journal.add(actor.id, `The score went from ${before} to ${after}`, {
      person: number,
      lab,
    });
}

function parseValue({ kind, value }: Change, { rules, column, assignment }: Entry): number {
  if (kind !== 'extension') {
    const most = kind === 'written' ? assignment.lab.written : column.most;
    const number = /^\d+([.,]\d{1,2})?$/.test(value) ? Number(value.replace(',', '.')) : Infinity;
    if (number > most) throw new KitError(`give a number from 0 to ${most}.`);
    return kind === 'override' ? number / most : number;
  }
  try {
    const until = parseTime(value, rules.zone, 'end');
    if (until <= (rules.due ?? Infinity))
      throw new Error("that is not after the lab's own deadline, if it has one");
    return until;
  } catch (error) {
    throw new KitError(`${causeOf(error)}.`);
  }
}

export function adjust(
  classroom: Classroom,
  actor: Person,
  student: Person,
  wanted: Change,
  keep: boolean,
): Difference[] {
  const { store, gradebook } = classroom;
  const { lab, kind, note } = wanted;
  const entry = classroom.entryOf(student, lab);
  if (wanted.read && wanted.read.mark !== gradebook.ledger.markOf(student, lab)?.value)
    throw new HttpError(
      409,
      'Someone else has marked this meanwhile. The list now shows their mark.',
    );
  const about = { person: student.number, lab };
  const differences = store.db.atomically(() => {
    const found = differencesBy(classroom, [student], () => {
      if (wanted.value === '') {
        store.adjustments.remove(student.number, lab, kind);
        return store.journal.add(actor.id, `Took back the ${NAMES[kind]}`, about);
      }
      const adjustment = {
        lab,
        kind,
        note,
        value: parseValue(wanted, entry),
        submission: wanted.read?.submission ?? null,
      };
      store.adjustments.set(student.number, adjustment);
      const what = `Set the ${NAMES[kind]} to ${valueOf(adjustment, entry)}`;
      store.journal.add(actor.id, note === '' ? what : `${what}: ${note}`, about);
    });
    logDifferences(classroom, actor, found);
    return found;
  }, keep);

  // A lab's first mark makes its written part count for everyone.
  const isMarked = new Ledger(store, classroom.syllabus).isMarked(lab);
  if (isMarked !== gradebook.ledger.isMarked(lab)) classroom.renew();
  else if (keep) gradebook.touch(student);
  return differences;
}

/** With the checks as they now are, and each submission's own secrets. */
export async function startRegrade(
  classroom: Classroom,
  actor: Person,
  lab: string,
  student?: Person,
): Promise<void> {
  const { db, regrades, journal } = classroom.store;
  await classroom.reread();
  if (classroom.problem !== undefined) throw new KitError(classroom.problem);
  if (regrades.progress(lab).submissions > 0)
    throw new KitError('this lab has a regrade already. Apply or discard that first.');
  db.atomically(() => {
    const count = regrades.propose(lab, student?.number);
    if (count === 0) throw new KitError('there is no submission to regrade.');
    journal.add(actor.id, `Began to regrade ${counted(count, 'submission')}`, {
      lab,
      person: student?.number,
    });
  });
  classroom.grading.catchUp();
}

/** Without `previewed`, the number of grades that a preview had, it only says what it would change. */
export function applyRegrade(
  classroom: Classroom,
  actor: Person,
  lab: string,
  previewed?: number,
): Regrade {
  const { db, regrades, journal, people } = classroom.store;
  const progress = regrades.progress(lab);
  const keep = previewed !== undefined;
  if (progress.waiting > 0 || progress.submissions === 0) {
    if (keep) throw new KitError('this lab has no finished regrade.');
    return progress;
  }
  if (keep && previewed !== progress.submissions - progress.faults)
    throw new KitError('more has been regraded since that preview. Look at it again.');
  const students = regrades.people(lab).flatMap((number) => people.byNumber(number) ?? []);
  const differences = db.atomically(() => {
    const found = differencesBy(classroom, students, () => regrades.apply(lab));
    journal.add(actor.id, `Applied the regrade of ${counted(progress.submissions, 'submission')}`, {
      lab,
    });
    logDifferences(classroom, actor, found);
    return found;
  }, keep);
  if (keep) classroom.renew();
  return { ...progress, differences };
}

export function discardRegrade(
  { store: { db, regrades, journal } }: Classroom,
  actor: Person,
  lab: string,
): void {
  db.atomically(() => {
    regrades.discard(lab);
    journal.add(actor.id, 'Discarded the regrade', { lab });
  });
}
