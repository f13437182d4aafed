// SPDX-License-Identifier: BSD-2-Clause
// What the server and a tab say over the WebSocket. Text frames hold these messages as JSON, and a
// binary frame from the tab holds input for the terminal.
import * as z from 'zod';
import type { MachineState } from '../../../trace/src/state.ts';
import { TERMINAL } from './limits.ts';

const tabMessage = z.discriminatedUnion('type', [
  // A tab's first one attaches it.
  z.strictObject({
    type: z.literal('resize'),
    rows: z.int().min(TERMINAL.leastRows).max(TERMINAL.mostRows),
    columns: z.int().min(TERMINAL.leastColumns).max(TERMINAL.mostColumns),
  }),
  z.strictObject({ type: z.literal('output-shown'), length: z.int().nonnegative() }),
  z.strictObject({ type: z.literal('state-shown') }),
  z.strictObject({ type: z.literal('restart') }),
]);

export type TabMessage = z.infer<typeof tabMessage>;

export function parseTabMessage(text: string): TabMessage | undefined {
  try {
    return tabMessage.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export interface Size {
  rows: number;
  columns: number;
}

export type Status =
  | { phase: 'booting' | 'running' }
  /** `reason` is a sentence, and may go on to quote the guest's console. */
  | { phase: 'ended'; reason: string };

export type ServerMessage =
  | { type: 'status'; status: Status }
  /** Replaces all that the terminal holds. */
  | ({ type: 'screen'; text: string } & Size)
  | { type: 'output'; text: string }
  | ({ type: 'resized' } & Size)
  | { type: 'input-taken'; length: number }
  /** The next one is sent only when the tab has shown this one. */
  | { type: 'state'; state: MachineState };
