// SPDX-License-Identifier: BSD-2-Clause
// Reads the notes of device/, for the picture and the checks alike.
import type { Note } from '../../../trace/src/notes.ts';
import { disassemble } from './disassemble.ts';
import { ATTACKS } from './table.ts';

/** As in device/core.h and start/. */
export const STAGES = ['waiting', 'executing', 'held', 'finished'] as const;
export const STEPS = ['withheld', 'read', 'cache', 'btb', 'fault'] as const;
export const [ROB_SIZE, MOST_INSTRUCTIONS, HANDLERS] = [16, 192, 224];
const OUTCOMES = ['no leak', 'leak', 'stuck'] as const;

export interface Slot {
  pc: number;
  text: string;
  stage: (typeof STAGES)[number];
  secret: boolean;
}

export interface Frame {
  cycle: number;
  rob: Slot[];
  cached: boolean[];
  /** Where the BTB sends the library's jump. */
  btb: number;
  squashed: number;
  retired: number;
}

export interface Result {
  seq: number;
  policy: number;
  trial: number;
  outcome: (typeof OUTCOMES)[number];
  cycles: number;
  instructions: number;
  /** The cycles that the policy itself takes. */
  par: number;
}

const field = (word: bigint, at: number, bits: number): number =>
  Number(BigInt.asUintN(bits, word >> BigInt(at * bits)));

function codeAt(notes: Note[], end: number): Map<number, bigint> {
  const pieces = notes.filter(({ topic, seq }) => topic === 'ooo-code' && seq < end);
  const latest = pieces.findLastIndex(({ values }) => values[0] === 0n);
  return new Map(
    pieces
      .filter(({ values }, at) => at >= latest || values[0] >= MOST_INSTRUCTIONS)
      .flatMap(({ values: [pc, ...words] }) => words.map((word, at) => [Number(pc) + at, word])),
  );
}

export function frameOf(notes: Note[], tick: Note): Frame {
  const [cycle, stages, low, high, cache, rest] = tick.values;
  const code = codeAt(notes, tick.seq);
  const rob = Array.from({ length: ROB_SIZE }, (_, at): Slot[] => {
    const [state, pc] = [field(stages, at, 4), field((high << 64n) | low, at, 8)];
    const stage = STAGES[(state & 7) - 1];
    return stage ? [{ pc, text: disassemble(code.get(pc) ?? 0n), stage, secret: state >= 8 }] : [];
  });
  return {
    cycle: Number(cycle),
    rob: rob.flat(),
    cached: Array.from({ length: 64 }, (_, line) => field(cache, line, 1) === 1),
    btb: field(rest, 0, 8),
    squashed: field(rest, 1, 8),
    retired: field(rest, 2, 8),
  };
}

export const resultsOf = (notes: Note[], policy: number): Result[] =>
  notes
    .filter(({ topic, values }) => topic === 'ooo-end' && values[0] === BigInt(policy))
    .map(({ seq, values: [, trial, outcome, cycles, instructions, par] }) => ({
      seq,
      policy,
      trial: Number(trial),
      outcome: OUTCOMES[Number(outcome)] ?? 'stuck',
      cycles: Number(cycles),
      instructions: Number(instructions),
      par: Number(par),
    }));

/** Cycles an instruction, over the honest programs. */
export function cpiOf(results: Result[], of: 'cycles' | 'par' = 'cycles'): number {
  const honest = results.filter(({ trial }) => trial >= ATTACKS.length);
  const sum = (name: typeof of | 'instructions'): number =>
    honest.reduce((total, result) => total + result[name], 0);
  return sum(of) / sum('instructions');
}

export const opensAFilm = ({ topic }: Note): boolean => topic === 'ooo-open' || topic === 'ooo-try';

/** The notes of the one target or trial that `opening` begins. */
export function filmFrom(notes: Note[], opening: Note | undefined): Note[] {
  const later = notes.filter(({ seq }) => seq > (opening?.seq ?? Infinity));
  const end = later.findIndex(opensAFilm);
  return end < 0 ? later : later.slice(0, end);
}

/** The first time that a secret got so far. */
export const stepIn = (film: Note[], step: (typeof STEPS)[number]): Note | undefined =>
  film.find(({ topic, values }) => topic === 'ooo-step' && STEPS[Number(values[0])] === step);

/** A key that was handed in, with ? for what is no digit. */
export const lootOf = ({ values: [, low, high] }: Note): string =>
  Array.from({ length: 16 }, (_, at) => field((high << 64n) | low, at, 8))
    .map((digit) => (digit < 16 ? digit.toString(16) : '?'))
    .join('');
