// SPDX-License-Identifier: BSD-2-Clause
// Where two runs part. Timers, refills, harts and addresses differ between any two, so only what
// the programs did and what the Manager decided is compared.
import type { History } from './history.ts';
import { codeOf, type TraceEvent } from './schema.ts';

const COMPARED = new Set(
  (['enclave', 'thread', 'syscall', 'share', 'signal', 'deny'] as const).map(codeOf),
);

function gistOf(event: TraceEvent | undefined): string {
  if (event === undefined) return '';
  const { type, name, state, violation, handling, size, access, mode, number } =
    event as unknown as Record<string, unknown>;
  return JSON.stringify([type, name, state, violation, handling, size, access, mode, number]);
}

function stepsOf(history: History): number[] {
  const steps = [];
  for (let seq = history.first; seq < history.end; seq++)
    if (COMPARED.has(history.codeOf(seq))) steps.push(seq);
  return steps;
}

export interface Comparison {
  /** The seqs of each run's compared events. */
  steps: [number[], number[]];
  /** An index into both, where one may have ended. Undefined if the runs agree. */
  difference: number | undefined;
}

export function compare(left: History, right: History): Comparison {
  const steps: Comparison['steps'] = [stepsOf(left), stepsOf(right)];
  const gist = (history: History, seq?: number): string =>
    gistOf(seq === undefined ? undefined : history.event(seq));
  for (let index = 0; index < Math.max(steps[0].length, steps[1].length); index++)
    if (gist(left, steps[0][index]) !== gist(right, steps[1][index]))
      return { steps, difference: index };
  return { steps, difference: undefined };
}
