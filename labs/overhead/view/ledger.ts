// SPDX-License-Identifier: BSD-2-Clause
// Who ran the instructions between two notes, and why. The checks and the picture share it.
import type { Note } from '../../../trace/src/notes.ts';
import type { EventOf, TraceEvent } from '../../../trace/src/schema.ts';

export const PAYERS = ['program', 'manager', 'linux'] as const;
export type Split = Record<(typeof PAYERS)[number], number>;

export const REASONS = {
  own: 'its own code',
  calls: 'input, output and other calls',
  memory: 'memory calls',
  faults: 'page faults',
  other: 'ePMP misses and interrupts',
  life: 'launch and exit',
} as const;
export type Reason = keyof typeof REASONS;

export interface Entry {
  split: Split;
  /** How many traps had this reason, and the first of them. */
  traps: number;
  first?: number;
}

export interface Span {
  from: Note;
  to: Note;
}

/** The run's event of that seq. It may leave out all but `mode` and `registers`. */
export type EventAt = (seq: number) => TraceEvent | undefined;

const PAYER_IN = { U: 'program', S: 'linux', M: 'manager', reserved: 'manager' } as const;
const A7 = 17;
/** brk, munmap, mremap, mmap, mprotect and madvise. */
const MEMORY_CALLS = [214, 215, 216, 222, 226, 233];
const EXIT_CALLS = [93, 94];

export const splitBy = (value: (payer: keyof Split) => number): Split => ({
  program: value('program'),
  manager: value('manager'),
  linux: value('linux'),
});

export const totalOf = ({ program, manager, linux }: Split): number => program + manager + linux;

export const shown = (value: number): string =>
  value.toLocaleString('en', { maximumFractionDigits: Math.abs(value) < 100 ? 2 : 0 });

function reasonFor(trap: EventOf<'mode'>, eventAt: EventAt): Reason {
  if (trap.cause === 'page-fault') return 'faults';
  if (trap.cause !== 'system-call') return 'other';
  const registers = eventAt(trap.seq + 1);
  const call = registers?.type === 'registers' ? Number(registers.x[A7]) : NaN;
  if (EXIT_CALLS.includes(call)) return 'life';
  return MEMORY_CALLS.includes(call) ? 'memory' : 'calls';
}

/** On one hart. All that follows a trap of `enclave` is charged to it, until the enclave is back. */
export function ledgerOf({ from, to }: Span, eventAt: EventAt, enclave?: number) {
  const ledger = Object.fromEntries(
    Object.keys(REASONS).map((reason) => [reason, { split: splitBy(() => 0), traps: 0 }]),
  ) as Record<Reason, Entry>;
  let reason: Reason = 'life';
  let { mode, time } = from;
  for (let seq = from.seq; seq < to.seq; seq++) {
    const event = eventAt(seq);
    if (event?.type !== 'mode') continue;
    ledger[reason].split[PAYER_IN[mode]] += event.time - time;
    [mode, time] = [event.to, event.time];
    if (event.enclave !== enclave) continue;
    if (event.to === 'U') reason = 'own';
    if (event.from !== 'U') continue;
    reason = reasonFor(event, eventAt);
    ledger[reason].traps++;
    ledger[reason].first ??= seq;
  }
  ledger[reason].split[PAYER_IN[mode]] += to.time - time;
  return ledger;
}

export function splitOf(span: Span, eventAt: EventAt): Split {
  const entries = Object.values(ledgerOf(span, eventAt));
  return splitBy((payer) => entries.reduce((sum, { split }) => sum + split[payer], 0));
}

export const lengthOf = ({ from, to }: Span): number => to.time - from.time;
