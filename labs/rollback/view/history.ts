// SPDX-License-Identifier: BSD-2-Clause
// A run's notes as a row of moments, each with the copies of the files that the service then has.
import type { Note } from '../../../trace/src/notes.ts';
import { ASKED, askedIn, type Caller, type Outcome } from './errands.ts';

const [STARTED, SEALED, REPLAYED] = ['rb-start', 'rb-seal', 'rb-again'];
export const TOPICS = [ASKED, STARTED, SEALED, REPLAYED];

/** As enum sealed_file has them. The share never changes, and is not drawn. */
export const FILES = ['access list', 'key file'];

export type Mark = 'accepted' | 'refused' | 'caught' | 'breach';

const MARKS: Partial<Record<Outcome, Mark>> = {
  DONE: 'accepted',
  STALE: 'caught',
  UNTRUSTED: 'caught',
  BREACH: 'breach',
};

/** Copies count from 1, in the order of their sealing. An empty or unknown file is 0. */
export interface Copy {
  number: number;
  isOld: boolean;
}

export interface Moment {
  seq: number;
  told: string;
  copies: Copy[];
  start?: 'new' | 'restart' | 'upgrade';
  call?: { by: Caller | 'Linux'; mark: Mark };
}

const NONE: Copy = { number: 0, isOld: false };

const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function startTold(start: Moment['start'], copies: Copy[]): string {
  if (start === 'new') return 'A new service starts, with empty files.';
  const files = copies.map(
    ({ number, isOld }, file) => `${FILES[file]} ${number}${isOld ? ' (an old copy)' : ''}`,
  );
  return `${start === 'upgrade' ? 'Other software starts' : 'The service restarts'} with ${files.join(' and ')}.`;
}

/** Sealing takes no moment of its own: it shows in that of the request which caused it. */
export function momentsOf(notes: Note[]): Moment[] {
  const moments: Moment[] = [];
  let sealed: bigint[][] = FILES.map(() => []);
  let latest = FILES.map(() => 0);
  let copies = FILES.map(() => NONE);
  let software: bigint | undefined;

  for (const note of notes) {
    const { seq, topic } = note;
    const [first, second, third] = note.values;
    const asked = askedIn(note);
    if (asked) {
      const call = { by: asked.caller, mark: MARKS[asked.outcome] ?? 'refused' };
      moments.push({ seq, copies, call, told: `${capital(asked.told)}.` });
    } else if (topic === REPLAYED) {
      const call = { by: 'Linux', mark: second > 0n ? 'breach' : 'refused' } as const;
      const told = `Linux repeats old requests: the service answers ${second} of ${first}.`;
      moments.push({ seq, copies, call, told });
    } else if (topic === SEALED) {
      const file = Number(first);
      const number = sealed[file]?.push(second);
      if (number === undefined) continue;
      // What is sealed on top of an old copy is a fork, and never becomes the latest.
      const isOld = copies[file]?.isOld ?? false;
      if (!isOld) latest[file] = number;
      copies = copies.with(file, { number, isOld });
    } else if (topic === STARTED) {
      const isNew = first !== software && second === 0n && third === 0n;
      if (isNew) [sealed, latest] = [FILES.map(() => []), FILES.map(() => 0)];
      const start = isNew ? 'new' : first === software ? 'restart' : 'upgrade';
      // Other software cannot open the list, so it does not matter which copy is there.
      copies = [start === 'upgrade' ? 0n : second, third].map((tag, file) => {
        const number = (sealed[file]?.indexOf(tag) ?? -1) + 1;
        return { number, isOld: number > 0 && number !== latest[file] };
      });
      software = first;
      moments.push({ seq, copies, start, told: startTold(start, copies) });
    }
  }
  return moments;
}
