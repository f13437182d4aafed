// SPDX-License-Identifier: BSD-2-Clause
// How one student stands in one lab, in words, with their submissions.
import { deadlineOf, explained, rounded, teamOf } from '../course/standing.ts';
import { shownTime } from '../course/time.ts';
import { pointsOf } from '../grader/manifest.ts';
import type { Progress } from './api.ts';
import { scoreSoFar, type Entry } from './ledger.ts';
import type { Adjustment } from './store/adjustments.ts';
import type { Person } from './store/people.ts';
import type { Store } from './store/store.ts';

export function dueOf({ rules }: Entry, { id }: Person): string | undefined {
  const due = deadlineOf({ ...rules, graceMinutes: 0 }, teamOf(rules, id));
  return due === undefined ? undefined : shownTime(due, rules.zone).replace(/:\d\d /, ' ');
}

function inWords({ standing, rules, column, assignment }: Entry): string {
  switch (standing.status) {
    case 'overridden':
      return `Staff have set it to ${standing.score} of ${column.most}.`;
    case 'waiting':
      return 'A submission is stored, and waits for its grade.';
    case 'fault of the kit':
      return 'The kit failed on a submission, and keeps trying. That costs no attempt and no time.';
    case 'no submission':
      return 'Nothing is submitted yet.';
    case 'written part not marked': {
      const soFar = { ...standing, score: scoreSoFar(standing) };
      return `${explained(soFar, rules, pointsOf(assignment.lab))} The written part is not marked yet.`;
    }
    default:
      return explained(standing, rules, column.most);
  }
}

export function valueOf({ kind, value }: Adjustment, { rules, column }: Entry): string {
  if (kind === 'extension') return shownTime(value, rules.zone);
  return String(kind === 'override' ? rounded(value * column.most) : value);
}

/** An extension's or an override's note is among staff. That of a mark is for the student. */
export function progressOf(
  store: Store,
  person: Person,
  entry: Entry,
  forStaff: boolean,
): Progress {
  const {
    rules,
    standing,
    column: { lab },
  } = entry;
  const limit =
    rules.maxAttempts === undefined
      ? ''
      : ` Only the first ${rules.maxAttempts} submissions count.`;
  return {
    lab,
    due: dueOf(entry, person),
    standing: inWords(entry) + limit,
    mayCheck: rules.maxAttempts !== undefined || rules.attempt === 'last',
    submissions: store.submissions
      .of(person.number, lab)
      .map(({ number, received, status, score, most, cause }) => ({
        number,
        received: shownTime(received, rules.zone),
        status,
        score: score ?? undefined,
        most: most ?? undefined,
        counts: number === standing.attempt?.submission,
        cause: (forStaff && cause) || undefined,
      }))
      .reverse(),
    adjustments: Object.fromEntries(
      store.adjustments
        .of(person.number)
        .filter((each) => each.lab === lab && (forStaff || each.kind === 'written'))
        .map((each) => [each.kind, { value: valueOf(each, entry), note: each.note }]),
    ),
  };
}
