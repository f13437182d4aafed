// SPDX-License-Identifier: BSD-2-Clause
// Reads a referee's notes: each deed that it tried, and what came of it.
import type { Note } from '../../../trace/src/notes.ts';
import { deedOf, isDeed, type DeedName } from './deeds.ts';

export interface Trial {
  name: DeedName;
  /** Of the answer, or of the request while there is none. */
  seq: number;
  /** `sound` says that what was granted is what an honest asker needs. */
  answer?: { granted: boolean; sound: boolean };
}

/** How many records opened, with each kind of key. */
export interface Opened {
  byMachine: number;
  byFactory: number;
  records: number;
}

/** Up to 16 letters, in the first two values. */
function nameIn({ values }: Note): string {
  const bytes = new Uint8Array(BigUint64Array.from(values.slice(0, 2)).buffer);
  return String.fromCharCode(...bytes.filter((byte) => byte !== 0));
}

export function trialsIn(notes: Note[]): Trial[] {
  const trials: Trial[] = [];
  for (const note of notes) {
    const [name, last] = [nameIn(note), trials.at(-1)];
    if (!isDeed(name)) continue;
    if (note.topic === 'sov-ask') trials.push({ name, seq: note.seq });
    else if (note.topic === 'sov-got' && last?.name === name && !last.answer) {
      last.seq = note.seq;
      last.answer = { granted: note.values[2] === 1n, sound: note.values[3] === 1n };
    }
  }
  return trials;
}

export const wentWell = ({ name, answer }: Trial): boolean =>
  answer !== undefined && (deedOf(name).hostile ? !answer.granted : answer.granted && answer.sound);

export function openedIn(notes: Note[]): Opened | undefined {
  const values = notes.findLast(({ topic }) => topic === 'sov-data')?.values;
  return (
    values && {
      byMachine: Number(values[0]),
      byFactory: Number(values[1]),
      records: Number(values[2]),
    }
  );
}
