// SPDX-License-Identifier: BSD-2-Clause
// A boot's evidence, in the form that the picture's sums take.
import { noteOf, type Note } from '../../../trace/src/notes.ts';
import type { Evidence } from '../../common/checks/index.ts';
import type { EventAt } from '../view/ledger.ts';

/** So that the same program costs the same each time. */
export const FIXED_ADDRESSES = 'echo 0 >/proc/sys/kernel/randomize_va_space';

/** The notes are anyone's: view/prices.ts and view/jobs.ts say which of them count. */
export function recordOf({ events }: Evidence): { notes: Note[]; eventAt: EventAt } {
  const bySeq = new Map(events.map((event) => [event.seq, event]));
  return {
    notes: events.filter((event) => event.type === 'note').map(noteOf),
    eventAt: (seq) => bySeq.get(seq),
  };
}
