// SPDX-License-Identifier: BSD-2-Clause
// A regrade, from its start until it is applied or discarded.
import { counted } from '../../../trace/src/views/format.ts';
import { KitError } from '../errors.ts';
import type { Regrade } from './api.ts';
import type { Classroom } from './classroom.ts';
import { differencesBy, logDifferences } from './differences.ts';
import type { Person } from './store/people.ts';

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
