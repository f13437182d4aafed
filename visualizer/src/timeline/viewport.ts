// SPDX-License-Identifier: BSD-2-Clause
// Which part of a run the timeline shows. Its axis counts events, or the machine's time.
import type { History } from '../../../trace/src/history.ts';
import { firstThat } from '../../../trace/src/search.ts';

export type Scale = 'events' | 'time';

const USUAL_EVENTS = 240;
const CLOSE_EVENTS = 44;
const LEAST_SPAN = { events: 8, time: 200 };

export class Viewport {
  /** In the axis' own unit. */
  start = 0;
  span = USUAL_EVENTS;
  scale: Scale = 'events';
  /** It keeps the newest that has happened near its right edge. */
  following = true;

  constructor(readonly history: History) {}

  positionOf(seq: number): number {
    const { first, end } = this.history;
    const kept = Math.min(Math.max(seq, first), end);
    return this.scale === 'events' || end === 0
      ? kept
      : this.history.timeOf(Math.min(kept, end - 1));
  }

  /** The last event at or before a fraction of the width. */
  seqAt(fraction: number): number {
    const [{ first, end }, position] = [this.history, this.start + fraction * this.span];
    const seq =
      this.scale === 'events'
        ? Math.floor(position)
        : firstThat(first, end, (each) => this.positionOf(each) > position) - 1;
    return Math.max(Math.min(seq, end - 1), first);
  }

  fractionOf(seq: number): number {
    return (this.positionOf(seq) - this.start) / this.span;
  }

  pan(fraction: number): void {
    this.following = false;
    this.place(this.start + fraction * this.span);
  }

  /** What is at `around` stays there. */
  zoom(factor: number, around: number): void {
    const fixed = this.start + around * this.span;
    this.span = Math.max(
      Math.min(this.span * factor, Math.max(1.05 * this.whole, USUAL_EVENTS)),
      LEAST_SPAN[this.scale],
    );
    this.place(fixed - around * this.span);
  }

  fit(): void {
    this.zoom(Infinity, 0);
    this.place(this.positionOf(0) - 0.02 * this.span);
  }

  setScale(scale: Scale): void {
    const [from, to] = [this.seqAt(0), this.seqAt(1) + 1];
    this.scale = scale;
    this.showBetween(from, to);
  }

  lookClosely(seq: number): void {
    this.showBetween(seq - CLOSE_EVENTS / 2, seq + CLOSE_EVENTS / 2);
  }

  /** Brings the cursor into sight, if it is not. */
  reveal(seq: number): void {
    const fraction = this.fractionOf(seq);
    if (fraction < 0.01 || fraction > 0.985) this.place(this.positionOf(seq) - this.span / 2);
  }

  follow(seq: number): void {
    this.place(
      Math.max(this.positionOf(seq) - 0.95 * this.span, this.positionOf(0) - 0.02 * this.span),
    );
  }

  private get whole(): number {
    return this.positionOf(Infinity) - this.positionOf(0);
  }

  private showBetween(from: number, to: number): void {
    this.start = this.positionOf(from);
    this.span = Math.max(this.positionOf(to) - this.start, LEAST_SPAN[this.scale]);
  }

  private place(start: number): void {
    this.start = Math.max(
      Math.min(start, this.positionOf(Infinity) - this.span / 2),
      this.positionOf(0) - this.span / 2,
    );
  }
}
