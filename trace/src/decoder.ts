// SPDX-License-Identifier: BSD-2-Clause
// Cuts the trace port's bytes into records, and turns those into events.
import { HEADER_SIZE, NOTICES, type TraceEvent } from './schema.ts';
import { codeAt, decodeRecord, sizeAt, sourceAt, viewOf } from './wire.ts';

export const isNotice = (view: DataView, start: number): boolean =>
  codeAt(view, start) >= NOTICES.entries && sourceAt(view, start) === 'hardware';

export class Framer {
  private leftover = new Uint8Array(0);

  /** Takes the next bytes, cut anywhere, and calls `take` for each record that they complete. */
  push(chunk: Uint8Array, take: (view: DataView, start: number) => void): void {
    const bytes = new Uint8Array(this.leftover.length + chunk.length);
    bytes.set(this.leftover);
    bytes.set(chunk, this.leftover.length);

    const view = viewOf(bytes);
    let start = 0;
    while (start + HEADER_SIZE <= bytes.length && start + sizeAt(view, start) <= bytes.length) {
      take(view, start);
      start += sizeAt(view, start);
    }
    this.leftover = bytes.slice(start);
  }
}

export class Decoder {
  private seq = 0;
  private readonly framer = new Framer();

  push(chunk: Uint8Array): TraceEvent[] {
    const events: TraceEvent[] = [];
    this.framer.push(chunk, (view, start) => {
      if (!isNotice(view, start)) events.push(decodeRecord(view, start, this.seq++));
    });
    return events;
  }
}
