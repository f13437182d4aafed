// SPDX-License-Identifier: BSD-2-Clause
// Part 1's notes: the prices that the hardware saw the referee pay, and those the student claims.
import type { Note } from '../../../trace/src/notes.ts';
import { lengthOf, splitBy, splitOf, type EventAt, type Span, type Split } from './ledger.ts';

/** In the order of start/subjects.h. */
export const SUBJECTS = [
  { name: 'empty call', check: 'call' },
  { name: 'mystery call', check: 'call' },
  { name: 'byte of a file', check: 'byte' },
  { name: 'mystery byte', check: 'byte' },
  { name: 'fresh page', check: 'page' },
  { name: 'mystery page', check: 'page' },
  { name: 'stalling call', check: 'noise' },
];

export const WAYS = ['plain', 'enclave'] as const;
export type Way = (typeof WAYS)[number];

/** What a page costs an enclave varies by a few percent with the state of the pool. */
export const toleranceFor = (subject: number): number =>
  SUBJECTS[subject]?.check === 'page' ? 0.1 : 0.05;

export interface Price {
  split: Split;
  /** Where the referee's larger run begins. */
  seq: number;
}

const about = (subject: number, way: Way) => (note: Note) =>
  note.values[0] === BigInt(subject) && (note.enclave === 0) === (way === 'plain');

/** The referee runs twice, and both runs end before any code of the student's begins. */
function refereesNotes(notes: Note[]): Note[] {
  const end = notes.filter(({ topic }) => topic === 'oh-done')[1]?.seq ?? Infinity;
  return notes.filter(({ seq }) => seq < end);
}

/** The difference between its quickest large run and its quickest small one, for each unit. */
export function priceOf(
  notes: Note[],
  eventAt: EventAt,
  subject: number,
  way: Way,
): Price | undefined {
  const own = refereesNotes(notes).filter(about(subject, way));
  const unitsOf = ({ to }: Span): number => Number(to.values[1]);
  const spans = own
    .flatMap((to, at): Span[] => {
      const from = own[at - 1];
      return from?.topic === 'oh-open' && to.topic === 'oh-shut' ? [{ from, to }] : [];
    })
    .sort((a, b) => unitsOf(a) - unitsOf(b) || lengthOf(a) - lengthOf(b));
  const small = spans[0];
  const large = small && spans.find((span) => unitsOf(span) > unitsOf(small));
  if (!small || !large) return undefined;
  const [less, more] = [splitOf(small, eventAt), splitOf(large, eventAt)];
  const units = unitsOf(large) - unitsOf(small);
  return { split: splitBy((payer) => (more[payer] - less[payer]) / units), seq: large.from.seq };
}

/** Only the first counts, so that there is one guess. */
export function claimOf(notes: Note[], subject: number, way: Way) {
  const note = notes.filter(({ topic }) => topic === 'oh-claim').find(about(subject, way));
  return note && { seq: note.seq, value: Number(BigInt.asIntN(64, note.values[1])) / 1000 };
}

export const agrees = (subject: number, claim: number, price: number): boolean =>
  Math.abs(claim - price) <= toleranceFor(subject) * price;
