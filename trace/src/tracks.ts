// SPDX-License-Identifier: BSD-2-Clause
// A history as the rows of a timeline. A span holds just two seqs; its label is its first event.
import type { History } from './history.ts';
import { codeOf, type EventOf, type TraceEvent } from './schema.ts';
import { firstThat } from './search.ts';
import { actorOf, type Actor } from './views/actors.ts';

/** Spans in order, none inside another. The last may be open, and then ends at Infinity. */
export class Track {
  starts: number[] = [];
  ends: number[] = [];

  open(seq: number): void {
    if (this.ends.at(-1) === Infinity) return;
    this.starts.push(seq);
    this.ends.push(Infinity);
  }

  close(seq: number): void {
    if (this.ends.at(-1) === Infinity) this.ends[this.ends.length - 1] = seq;
  }

  mark(seq: number): void {
    this.open(seq);
    this.close(seq + 1);
  }

  /** The index of the first span that ends after `seq`. */
  indexAfter(seq: number, from = 0): number {
    return firstThat(from, this.ends.length, (index) => (this.ends[index] ?? 0) > seq);
  }

  hasAnyIn(start: number, end: number): boolean {
    return (this.starts[this.indexAfter(start)] ?? Infinity) < end;
  }

  forgetBefore(seq: number): void {
    const gone = this.indexAfter(seq);
    [this.starts, this.ends] = [this.starts.slice(gone), this.ends.slice(gone)];
  }
}

export type HartTracks = Record<Actor['style'], Track>;

export interface ThreadTracks {
  enclave: number;
  thread: number;
  calls: Track;
  windows: Track;
}

const SHOWN = new Set(
  (['machine', 'mode', 'deny', 'thread', 'syscall', 'result', 'share', 'unshare'] as const).map(
    codeOf,
  ),
);

export class Tracks {
  readonly harts: HartTracks[] = [];
  readonly threads = new Map<number, ThreadTracks>();
  readonly denials = new Track();
  private first = 0;
  private next = 0;

  constructor(readonly history: History) {}

  /** Takes in the history's new events, and lets go of those that it has forgotten. */
  catchUp(): this {
    const { history } = this;
    if (history.first > this.first) this.forgetBefore((this.first = history.first));
    for (this.next = Math.max(this.next, history.first); this.next < history.end; this.next++)
      if (SHOWN.has(history.codeOf(this.next))) this.take(history.event(this.next));
    return this;
  }

  private hart(index: number): HartTracks | undefined {
    while (this.harts.length <= index)
      this.harts.push({
        enclave: new Track(),
        process: new Track(),
        linux: new Track(),
        manager: new Track(),
      });
    return this.harts[index];
  }

  private thread({
    enclave,
    thread,
  }: EventOf<'thread' | 'syscall' | 'result' | 'share' | 'unshare'>): ThreadTracks {
    const key = enclave * 2 ** 16 + thread;
    const tracks = this.threads.get(key) ?? {
      enclave,
      thread,
      calls: new Track(),
      windows: new Track(),
    };
    this.threads.set(key, tracks);
    return tracks;
  }

  private take(event: TraceEvent): void {
    switch (event.type) {
      case 'machine':
        return void this.hart(event.harts - 1);
      case 'mode': {
        const tracks = this.hart(event.hart);
        if (tracks === undefined) return;
        for (const track of [tracks.enclave, tracks.process, tracks.linux, tracks.manager])
          track.close(event.seq);
        return tracks[actorOf(event.to, event.enclave).style].open(event.seq);
      }
      case 'deny':
        return this.denials.mark(event.seq);
      case 'syscall':
        this.thread(event).calls.close(event.seq);
        return this.thread(event).calls.open(event.seq);
      case 'thread':
      case 'result':
        return this.thread(event).calls.close(event.seq + 1);
      case 'share':
        return this.thread(event).windows.open(event.seq);
      case 'unshare':
        return this.thread(event).windows.close(event.seq + 1);
    }
  }

  private forgetBefore(seq: number): void {
    for (const tracks of this.harts)
      for (const track of Object.values(tracks)) track.forgetBefore(seq);
    this.denials.forgetBefore(seq);
    for (const [key, { calls, windows }] of this.threads) {
      calls.forgetBefore(seq);
      windows.forgetBefore(seq);
      if (calls.starts.length === 0) this.threads.delete(key);
    }
  }
}
