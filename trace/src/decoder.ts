// SPDX-License-Identifier: BSD-2-Clause
// Turns the trace port's bytes into events.
import { readNumber } from './fields.ts';
import { HEADER_BYTES, HEADER_SIZE, LAYOUTS, SOURCES, type TraceEvent } from './schema.ts';

const CODE = HEADER_BYTES.indexOf('code');
const SOURCE = HEADER_BYTES.indexOf('source');
const HART = HEADER_BYTES.indexOf('hart');
const WORDS = HEADER_BYTES.indexOf('words');
const TIME = HEADER_SIZE - 8;

export class Decoder {
  private seq = 0;
  private leftover = new Uint8Array(0);

  /** Takes the next bytes, cut anywhere, and returns the events that they complete. */
  push(chunk: Uint8Array): TraceEvent[] {
    const bytes = new Uint8Array(this.leftover.length + chunk.length);
    bytes.set(this.leftover);
    bytes.set(chunk, this.leftover.length);

    const view = new DataView(bytes.buffer);
    const events: TraceEvent[] = [];
    let start = 0;
    while (start + HEADER_SIZE <= bytes.length) {
      const end = start + HEADER_SIZE + 8 * view.getUint8(start + WORDS);
      if (end > bytes.length) break;
      events.push(decodeRecord(view, start, this.seq++));
      start = end;
    }
    this.leftover = bytes.slice(start);
    return events;
  }
}

function decodeRecord(view: DataView, start: number, seq: number): TraceEvent {
  const code = view.getUint8(start + CODE);
  const source = SOURCES[view.getUint8(start + SOURCE)];
  const hart = view.getUint8(start + HART);
  const time = readNumber(view, start + TIME);
  const malformed = (): TraceEvent => ({
    seq,
    time,
    hart,
    source: 'manager',
    type: 'malformed',
    code,
  });

  // The port stamps the source, so firmware cannot pass its words off as the hardware's.
  const layout = LAYOUTS[code];
  if (layout === undefined || layout.source !== source) return malformed();
  if (layout.words !== view.getUint8(start + WORDS)) return malformed();

  const event: Record<string, unknown> = { seq, time, hart, source, type: layout.type };
  let offset = start + HEADER_SIZE;
  for (const [name, field] of layout.fields) {
    const value = field.read(view, offset);
    if (value === undefined) return malformed();
    event[name] = value;
    offset += 8 * field.words;
  }
  return event as unknown as TraceEvent;
}
