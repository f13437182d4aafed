// SPDX-License-Identifier: BSD-2-Clause
// The windows that the Manager says it opened, and what the hardware saw Linux touch in each.
import type { EventOf } from '../schema.ts';
import type { MachineState } from '../state.ts';
import { extentAt } from './extents.ts';
import { KEPT, remember, take } from './limits.ts';

/** Offsets in a window, from `start` up to but not including `end`. */
export type Span = [start: number, end: number];

export interface SharedWindow extends Pick<
  EventOf<'share'>,
  'seq' | 'window' | 'enclave' | 'thread' | 'syscall' | 'va' | 'size' | 'access'
> {
  openedAt: number;
  closedAt: number | null;
  /** In order, and apart from each other. */
  touched: Span[];
  /** False once there were too many spans to keep: `touched` then covers some gaps too. */
  exact: boolean;
}

export function bytesTouched({ touched }: SharedWindow): number {
  return touched.reduce((sum, [start, end]) => sum + end - start, 0);
}

export function openWindow(state: MachineState, event: EventOf<'share'>): void {
  const { seq, window, enclave, thread, syscall, va, size, access, time } = event;
  state.counts.windows++;
  remember(
    state.openWindows,
    {
      seq,
      window,
      enclave,
      thread,
      syscall,
      va,
      size,
      access,
      openedAt: time,
      closedAt: null,
      touched: [],
      exact: true,
    },
    KEPT.openWindows,
  );
}

export function closeWindow(state: MachineState, event: EventOf<'unshare'>): void {
  const closed = take(state.openWindows, (open) => open.window === event.window);
  if (closed === undefined) return;
  closed.closedAt = event.time;
  remember(state.closedWindows, closed, KEPT.closedWindows);
}

/** One touch can cross several windows: those of a vector's buffers may lie side by side. */
export function recordTouch(state: MachineState, event: EventOf<'touch'>): void {
  const pa = Number(event.pa);
  const extent = extentAt(state, pa);
  if (extent === undefined) return;
  const va = extent.va + pa - extent.pa;

  for (const open of state.openWindows) {
    if (open.enclave !== extent.enclave) continue;
    if (open.access !== event.access && open.access !== 'read-write') continue;
    const offset = va - Number(open.va);
    const [start, end] = [Math.max(offset, 0), Math.min(offset + event.size, open.size)];
    if (start < end) addSpan(open, [start, end]);
  }
}

function addSpan(open: SharedWindow, added: Span): void {
  const spans: Span[] = [];
  for (const [start, end] of [...open.touched, added].sort(([a], [b]) => a - b)) {
    const last = spans.at(-1);
    if (last === undefined || (start > last[1] && spans.length < KEPT.touchedSpans)) {
      spans.push([start, end]);
      continue;
    }
    if (start > last[1]) open.exact = false;
    last[1] = Math.max(last[1], end);
  }
  open.touched = spans;
}
