// SPDX-License-Identifier: BSD-2-Clause
// Pauses a machine at the event that someone waits for. The emulator knows only types of event,
// so it stops at each that might match, and we let it go on if that one does not.
import { parseQuery, type Query } from '../../../trace/src/query.ts';
import {
  codeOf,
  HEADER_SIZE,
  LAYOUTS,
  NOTICES,
  type TraceEvent,
} from '../../../trace/src/schema.ts';
import { codeAt, hartAt, readFields, sizeAt } from '../../../trace/src/wire.ts';
import type { Machine } from '../machine/machine.ts';
import type { Pause } from './protocol.ts';

function entriesIn(view: DataView, start: number): Pause['entries'][number] {
  const layout = LAYOUTS[codeOf('epmp')];
  const entries: Record<string, unknown>[] = [];
  for (
    let at = start + HEADER_SIZE;
    layout && at < start + sizeAt(view, start);
    at += 8 * layout.words
  ) {
    const entry: Record<string, unknown> = {};
    if (readFields(layout, view, at, entry) && entry.kind !== 'off') entries.push(entry);
  }
  return entries as Pause['entries'][number];
}

export class Stepper {
  paused: Pause | undefined;
  private breakpoint: Query | undefined;
  private until: Query | undefined;
  /** Why the next stop is to last. */
  private wanted: { by: Pause['by']; at?: number } | undefined;
  private last = 0;
  private entries: Pause['entries'] = [];

  constructor(
    private readonly machine: Machine,
    private readonly changed: () => void,
  ) {}

  breakOn(query: string): void {
    this.breakpoint = query === '' ? undefined : parseQuery(query);
    if (!this.paused && !this.wanted) this.run();
  }

  pause(): void {
    if (this.paused) return;
    this.wanted ??= { by: 'you' };
    this.machine.runUntil('now');
  }

  resume(until?: string): void {
    this.until = until === undefined ? undefined : parseQuery(until);
    this.wanted = undefined;
    this.setPaused(undefined);
    this.run();
  }

  see(event: TraceEvent): void {
    this.last = event.seq;
    if (this.wanted !== undefined) return;
    const by = this.breakpoint?.matches(event) ? 'breakpoint' : this.until?.matches(event) && 'you';
    if (!by) return;
    this.wanted = { by, at: event.seq };
    // It has stopped already, unless the event was on its way when the condition was set.
    this.machine.runUntil('now');
  }

  takeNotice(view: DataView, start: number): void {
    const code = codeAt(view, start);
    if (code === NOTICES.entries) this.entries[hartAt(view, start)] = entriesIn(view, start);
    // GDB has let it go on.
    else if (code === NOTICES.running && this.paused) this.resume();
    else if (code === NOTICES.stopped) this.stopped(view.getUint8(start + HEADER_SIZE) !== 0);
  }

  private stopped(byDebugger: boolean): void {
    const { last, entries } = this;
    const wanted = byDebugger ? { by: 'debugger' as const } : this.wanted;
    if (wanted === undefined) return this.run();
    this.until = undefined;
    this.setPaused({ phase: 'paused', at: last, ...wanted, last, entries: [...entries] });
  }

  private run(): void {
    this.machine.runUntil(
      LAYOUTS.map((_, code) => Boolean(this.breakpoint?.codes[code] || this.until?.codes[code])),
    );
  }

  private setPaused(pause: Pause | undefined): void {
    this.machine.paused = pause !== undefined;
    this.paused = pause;
    this.changed();
  }
}
