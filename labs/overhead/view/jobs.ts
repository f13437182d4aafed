// SPDX-License-Identifier: BSD-2-Clause
// Part 2's notes: the clerk's marks around the student's program.
import type { Note } from '../../../trace/src/notes.ts';
import type { Span } from './ledger.ts';
import type { Way } from './prices.ts';

/** The clerk starts before any code of the student's, whose first run is the next enclave. */
export const [CLERK, TUNED] = [1, 2];

/** In whole jobs' instructions. */
export const BUDGETS = { budget: 3_200_000, lean: 1_900_000 };

export interface Job extends Span {
  /** Of its report. */
  checksum?: bigint;
}

export function jobOf(notes: Note[], way: Way): Job | undefined {
  const job = way === 'enclave' ? 0n : 1n;
  const [from, to, sum] = ['oh-begin', 'oh-end', 'oh-sum'].map((wanted) =>
    notes.find(
      ({ topic, enclave, values }) => topic === wanted && enclave === CLERK && values[0] === job,
    ),
  );
  return from && to && { from, to, checksum: sum?.values[1] };
}
