// SPDX-License-Identifier: BSD-2-Clause
// What staff set for one student in one lab: a written mark, an extension or an override.
import { z } from 'zod';
import { parseMark } from '../class/written.ts';
import { parseTime } from '../course/time.ts';
import { causeOf, KitError } from '../errors.ts';
import { HttpError } from '../server/routes.ts';
import type { Change, Difference } from './api.ts';
import type { Classroom } from './classroom.ts';
import { differencesBy, logDifferences } from './differences.ts';
import { Ledger, type Entry } from './ledger.ts';
import { valueOf } from './progress.ts';
import type { Person } from './store/people.ts';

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

function parseValue({ kind, value }: Change, { rules, column, assignment }: Entry): number {
  if (kind !== 'extension') {
    const most = kind === 'written' ? assignment.lab.written : column.most;
    const number = parseMark(value, most);
    if (number === undefined) throw new KitError(`give a number from 0 to ${most}.`);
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
