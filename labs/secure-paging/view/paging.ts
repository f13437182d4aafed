// SPDX-License-Identifier: BSD-2-Clause
// What the notes of device/epc.c say of each program's run. The checks and the picture both read this.
import type { Note } from '../../../trace/src/notes.ts';

/** In the order in which they are recorded. */
export const PAGED = ['count', 'cohorts', 'regress', 'bfs', 'cg', 'stencil'] as const;
export type Paged = (typeof PAGED)[number];

export const SLICES = 100;
const MAX_PAGES = 128;
const ENDINGS = ['finished', 'no such frame', 'thrashed'] as const;

export interface Fault {
  seq: number;
  now: number;
  page: number;
  /** Unless a frame was free. */
  victim?: number;
  /** When the victim is next used, if it is. */
  back?: number;
}

export interface PagingRun {
  name: Paged;
  seq: number;
  pages: number;
  length: number;
  optimum: number;
  faults: Fault[];
  /** By slice of time and by page, from 0 to 3. */
  heat: number[][];
  end?: { seq: number; how?: (typeof ENDINGS)[number]; frame: bigint };
}

const levelsOf = (words: bigint[]): number[] =>
  words.flatMap((word) =>
    Array.from({ length: 32 }, (_, at) => Number((word >> BigInt(2 * at)) & 3n)),
  );

export function pagingRuns(notes: Note[]): PagingRun[] {
  const runs: PagingRun[] = [];
  for (const { seq, topic, values } of notes.filter(({ by }) => by === 'device')) {
    const [program = 0, a = 0, b = 0, c = 0, d = 0] = values.map(Number);
    const [name, run] = [PAGED[program], runs.at(-1)];
    if (topic === 'epc-run' && name) {
      const pages = Math.min(a, MAX_PAGES);
      runs.push({ name, seq, pages, length: b, optimum: c, faults: [], heat: [] });
    } else if (topic === 'epc-miss') {
      const victim = c < MAX_PAGES ? c : undefined;
      run?.faults.push({ seq, now: a, page: b, victim, back: d || undefined });
    } else if (topic === 'epc-heat') run?.heat.push(levelsOf(values.slice(2)));
    else if (topic === 'epc-end' && run)
      run.end = { seq, how: ENDINGS[a], frame: BigInt.asIntN(64, values[2]) };
  }
  return runs;
}

export const overOptimum = ({ faults, optimum }: PagingRun): number => faults.length / optimum;
