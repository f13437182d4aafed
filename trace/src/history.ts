// SPDX-License-Identifier: BSD-2-Clause
// A run's events, kept as the trace port's own bytes, with a copy of the state every so often.
// The state at any event is then a copy and a short replay away.
import type { TraceEvent } from './schema.ts';
import { firstThat } from './search.ts';
import { initialState, reduce, type MachineState } from './state.ts';
import { codeAt, decodeRecord, sizeAt, timeAt, viewOf } from './wire.ts';

/** A seek replays at most this many. */
export const SEGMENT_EVENTS = 2048;

/** A million events of a busy enclave take about 200 MiB. */
export const HISTORY_BYTES = 320 * 2 ** 20;

export class Segment {
  count = 0;
  private bytes = new Uint8Array(1 << 16);
  private view = viewOf(this.bytes);
  private readonly starts = new Uint32Array(SEGMENT_EVENTS + 1);

  /** `state` is the JSON of the state before its first event. */
  constructor(
    readonly first: number,
    readonly state: string,
  ) {}

  get size(): number {
    return this.bytes.length + this.starts.byteLength + 2 * this.state.length;
  }

  /** Copies the record that starts there. */
  add(from: DataView, start: number): void {
    const [used, size] = [this.startOf(this.first + this.count), sizeAt(from, start)];
    this.starts[++this.count] = used + size;
    if (used + size > this.bytes.length || this.count === SEGMENT_EVENTS) {
      const moved = new Uint8Array(
        this.count === SEGMENT_EVENTS ? used + size : 2 * this.bytes.length,
      );
      moved.set(this.bytes.subarray(0, used));
      [this.bytes, this.view] = [moved, viewOf(moved)];
    }
    this.bytes.set(new Uint8Array(from.buffer, from.byteOffset + start, size), used);
  }

  bytesFrom(seq: number): Uint8Array {
    return this.bytes.subarray(this.startOf(seq), this.startOf(this.first + this.count));
  }

  read<Value>(seq: number, reader: (view: DataView, start: number, seq: number) => Value): Value {
    return reader(this.view, this.startOf(seq), seq);
  }

  private startOf(seq: number): number {
    return this.starts[seq - this.first] ?? 0;
  }
}

export class History {
  private segments: Segment[] = [];
  private lastUsed: Segment | undefined;
  private replayed: { next: number; state: MachineState } | undefined;

  constructor(private readonly mostBytes = HISTORY_BYTES) {}

  /** It holds the events from `first` up to, but without, `end`. */
  get first(): number {
    return this.segments[0]?.first ?? 0;
  }

  get end(): number {
    const last = this.segments.at(-1);
    return last === undefined ? 0 : last.first + last.count;
  }

  /** Past its limit it forgets the oldest eighth, so that those who follow it seldom must. */
  beginSegment(first: number, state: string): void {
    this.segments.push(new Segment(first, state));
    if (this.segments.reduce((sum, { size }) => sum + size, 0) <= this.mostBytes) return;
    this.segments = this.segments.slice(
      Math.min(Math.ceil(this.segments.length / 8), this.segments.length - 1),
    );
    this.lastUsed = undefined;
  }

  add(view: DataView, start: number): void {
    this.segments.at(-1)?.add(view, start);
  }

  segmentOf(seq: number): Segment {
    if (
      this.lastUsed &&
      seq >= this.lastUsed.first &&
      seq < this.lastUsed.first + this.lastUsed.count
    )
      return this.lastUsed;
    const after = firstThat(
      0,
      this.segments.length,
      (index) => (this.segments[index]?.first ?? 0) > seq,
    );
    const segment = this.segments[after - 1];
    if (segment === undefined || seq >= this.end) throw new RangeError(`There is no event ${seq}.`);
    return (this.lastUsed = segment);
  }

  event(seq: number): TraceEvent {
    return this.segmentOf(seq).read(seq, decodeRecord);
  }

  codeOf(seq: number): number {
    return this.segmentOf(seq).read(seq, codeAt);
  }

  timeOf(seq: number): number {
    return this.segmentOf(seq).read(seq, timeAt);
  }

  /** After that event. It is the caller's until the next call. */
  stateAt(seq: number): MachineState {
    if (seq < this.first || seq >= this.end) return initialState();
    const { first, state } = this.segmentOf(seq);
    if (this.replayed === undefined || this.replayed.next < first || this.replayed.next > seq + 1)
      this.replayed = { next: first, state: JSON.parse(state) as MachineState };
    while (this.replayed.next <= seq) reduce(this.replayed.state, this.event(this.replayed.next++));
    return this.replayed.state;
  }
}

/** Fills a history from nothing but records, by reducing them as they come. */
export class Recorder {
  private next = 0;
  private inSegment = SEGMENT_EVENTS;
  private state = initialState();

  constructor(public history = new History()) {}

  /** For a file that lacks the start of its run: only the board is known. */
  skipTo(seq: number): void {
    [this.history, this.state] = [new History(), initialState(this.state.board)];
    [this.next, this.inSegment] = [seq, SEGMENT_EVENTS];
  }

  add(view: DataView, start: number): TraceEvent {
    if (this.inSegment++ === SEGMENT_EVENTS) {
      this.history.beginSegment(this.next, JSON.stringify(this.state));
      this.inSegment = 1;
    }
    const event = decodeRecord(view, start, this.next++);
    this.history.add(view, start);
    reduce(this.state, event);
    return event;
  }
}
