// SPDX-License-Identifier: BSD-2-Clause
// The defence half's runs of the student's program, and what each left in the trace.
import { noteOf } from '../../../trace/src/notes.ts';
import type { Evidence } from '../../common/checks/index.ts';
import { trafficOf, type Call } from '../view/traffic.ts';

export interface Trial {
  enclave: number;
  rounds: number;
  cut?: boolean;
}

/** In the order of guest/responder.c. 12 rounds meet each of its lies, and 384 have 48 cuts. */
export const TRIALS = {
  fast: { enclave: 1, rounds: 200 },
  busy: { enclave: 2, rounds: 12 },
  lengths: { enclave: 3, rounds: 12 },
  pointers: { enclave: 4, rounds: 12 },
  races: { enclave: 5, rounds: 384, cut: true },
} satisfies Record<string, Trial>;

export const scriptFor = (trials: Trial[]): string =>
  [
    'insmod /lab/responder.ko || exit',
    ...trials.map(({ rounds, cut }) => `desc-run /tmp/requester ${rounds}${cut ? ' cut' : ''}`),
  ].join('\n');

/** The responder's notes name the enclave in their last value. */
export const callsIn = ({ events }: Evidence, { enclave }: Trial): Call[] =>
  trafficOf(
    events
      .filter((event) => event.type === 'note')
      .map(noteOf)
      .filter((note) => (note.mode === 'S' ? Number(note.values[5]) : note.enclave) === enclave),
  );

/** On both harts, whatever their cause, from the first request to the last return. */
export function switchesDuring({ events }: Evidence, calls: Call[]): number {
  const [from = 0, to = 0] = [calls[0]?.seq, calls.at(-1)?.back?.seq];
  return events.filter(({ type, seq }) => type === 'mode' && seq > from && seq < to).length;
}
