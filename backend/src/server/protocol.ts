// SPDX-License-Identifier: BSD-2-Clause
// What the server and a tab say over the WebSocket. Text frames hold these messages as JSON. A
// binary frame holds input for the terminal if it is from the tab, and whole events if it is to it.
import * as z from 'zod';
import { parseQuery } from '../../../trace/src/query.ts';
import type { Entry } from '../../../trace/src/state/harts.ts';
import { TERMINAL } from './limits.ts';

const query = z.string().transform((text) => parseQuery(text) && text);

const tabMessage = z.discriminatedUnion('type', [
  // A tab's first one attaches it.
  z.strictObject({
    type: z.literal('resize'),
    rows: z.int().min(TERMINAL.leastRows).max(TERMINAL.mostRows),
    columns: z.int().min(TERMINAL.leastColumns).max(TERMINAL.mostColumns),
  }),
  z.strictObject({ type: z.literal('output-shown'), length: z.int().nonnegative() }),
  z.strictObject({ type: z.literal('events-taken'), length: z.int().nonnegative() }),
  z.strictObject({ type: z.literal('pause') }),
  // With `until`, the machine pauses again at the first event that matches.
  z.strictObject({ type: z.literal('resume'), until: query.optional() }),
  // An empty one takes the breakpoint away.
  z.strictObject({ type: z.literal('break-on'), query }),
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

export interface Pause {
  phase: 'paused';
  by: 'you' | 'breakpoint' | 'debugger';
  /** The event that it paused for, and its last: one instruction can cause several. */
  at: number;
  last: number;
  /** For each hart, the entries that the emulator itself has on. */
  entries: Omit<Entry, 'revoked' | 'changedAt'>[][];
}

export type Status =
  | { phase: 'booting' | 'running' }
  /** It waits for room on a class's server. */
  | { phase: 'queued'; place: number; full: boolean }
  | Pause
  /** `reason` is a sentence, and may go on to quote the guest's console. */
  | { phase: 'ended'; reason: string };

export type ServerMessage =
  /** `watchers` are the names of the staff who are looking on. */
  | { type: 'status'; status: Status; breakOn: string; watchers: string[] }
  /** Replaces all that the terminal holds. */
  | ({ type: 'screen'; text: string } & Size)
  | { type: 'output'; text: string }
  | ({ type: 'resized' } & Size)
  | { type: 'input-taken'; length: number }
  /** The tab drops its events. `boot` names the machine whose events follow. */
  | { type: 'history'; boot: string }
  /** The events that follow start a segment, as trace/src/history.ts has them. */
  | { type: 'segment'; first: number; state: string };
