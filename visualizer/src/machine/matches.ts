// SPDX-License-Identifier: BSD-2-Clause
// The events that match the search. They are found a slice at a time, so that no frame waits.
import type { History } from '../../../trace/src/history.ts';
import { matchesAt, type Query } from '../../../trace/src/query.ts';
import { Track } from '../../../trace/src/tracks.ts';

const SLICE_MS = 8;

export class Matches {
  readonly track = new Track();
  private next = 0;

  constructor(
    readonly history: History,
    private readonly query: Query,
  ) {}

  get isWhole(): boolean {
    return this.next >= this.history.end;
  }

  findMore(): void {
    const { history, track } = this;
    const deadline = performance.now() + SLICE_MS;
    if ((track.starts[0] ?? Infinity) < history.first) track.forgetBefore(history.first);
    for (this.next = Math.max(this.next, history.first); !this.isWhole; this.next++) {
      if (this.next % 512 === 0 && performance.now() > deadline) return;
      if (matchesAt(history, this.query, this.next)) track.mark(this.next);
    }
  }
}
