// SPDX-License-Identifier: BSD-2-Clause
// The windows that the Manager says it opened, and what the hardware saw Linux touch in each.
import { BYTES_RECORDED, type EventOf } from '../schema.ts';
import type { MachineState } from '../state.ts';
import { KEPT, remember, take } from './limits.ts';
import { ownerOf } from './regions.ts';

/** Offsets in a window, from `start` up to but not including `end`. */
export type Span = [start: number, end: number];

export interface SharedWindow extends Pick<
  EventOf<'share'>,
  'seq' | 'window' | 'enclave' | 'thread' | 'syscall' | 'va' | 'size' | 'access'
> {
  /** The seq of its call. */
  call: number | null;
  /** Its first bytes in hexadecimal, with ".." for each that was not recorded. */
  bytes: string;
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
      call: state.harts[event.hart]?.call ?? null,
      bytes: '',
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

/** A range can cross several windows: those of a vector's buffers may lie side by side. */
function* windowsOver(
  state: MachineState,
  { pa, size }: EventOf<'touch' | 'bytes'>,
): Generator<[SharedWindow, Span, offset: number]> {
  const owner = ownerOf(state, Number(pa));
  for (const open of state.openWindows) {
    if (open.enclave !== owner?.enclave) continue;
    const offset = owner.va - Number(open.va);
    const [start, end] = [Math.max(offset, 0), Math.min(offset + size, open.size)];
    if (start < end) yield [open, [start, end], offset];
  }
}

export function recordTouch(state: MachineState, event: EventOf<'touch'>): void {
  for (const [open, span] of windowsOver(state, event))
    if (open.access === event.access || open.access === 'read-write') addSpan(open, span);
}

export function recordBytes(state: MachineState, event: EventOf<'bytes'>): void {
  for (const [open, [start, last], offset] of windowsOver(state, event)) {
    const end = Math.min(last, BYTES_RECORDED);
    if (start >= end) continue;
    const added = event.data.slice(2 * (start - offset), 2 * (end - offset));
    open.bytes =
      open.bytes.slice(0, 2 * start).padEnd(2 * start, '.') + added + open.bytes.slice(2 * end);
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
