// SPDX-License-Identifier: BSD-2-Clause
// One record of the trace port's stream, to and from the event that it stands for.
import { readNumber, writeNumber } from './fields.ts';
import {
  codeOf,
  HEADER_BYTES,
  HEADER_SIZE,
  LAYOUTS,
  SOURCES,
  type Layout,
  type TraceEvent,
} from './schema.ts';

const CODE = HEADER_BYTES.indexOf('code');
const SOURCE = HEADER_BYTES.indexOf('source');
const HART = HEADER_BYTES.indexOf('hart');
const WORDS = HEADER_BYTES.indexOf('words');
const TIME = HEADER_SIZE - 8;

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export const codeAt = (view: DataView, start: number): number => view.getUint8(start + CODE);
export const hartAt = (view: DataView, start: number): number => view.getUint8(start + HART);
export const timeAt = (view: DataView, start: number): number => readNumber(view, start + TIME);
export const sizeAt = (view: DataView, start: number): number =>
  HEADER_SIZE + 8 * view.getUint8(start + WORDS);
export const sourceAt = (view: DataView, start: number) => SOURCES[view.getUint8(start + SOURCE)];

/** Adds the fields to `event`. Returns false if one means nothing. */
export function readFields(
  layout: Layout,
  view: DataView,
  offset: number,
  event: Record<string, unknown>,
): boolean {
  for (const [name, field] of layout.fields) {
    const value = field.read(view, offset);
    if (value === undefined) return false;
    event[name] = value;
    offset += 8 * field.words;
  }
  return true;
}

export function decodeRecord(view: DataView, start: number, seq: number): TraceEvent {
  const [code, source, hart, time] = [
    codeAt(view, start),
    sourceAt(view, start),
    hartAt(view, start),
    timeAt(view, start),
  ];
  const layout = LAYOUTS[code];
  const standsIn = source === 'stand-in';
  const event = { seq, time, hart, source: standsIn ? 'manager' : source, type: layout?.type };
  // The port stamps the source, so firmware cannot pass its words off as the hardware's.
  const fits =
    layout !== undefined &&
    (standsIn || layout.source === source) &&
    layout.words === view.getUint8(start + WORDS);
  if (fits && readFields(layout, view, start + HEADER_SIZE, event)) return event as TraceEvent;
  return { seq, time, hart, source: 'manager', type: 'malformed', code };
}

/** For a line of a file. A field that it lacks is 0, as in a file from before that field. */
export function encodeRecord(event: Record<string, unknown>): Uint8Array {
  const code =
    event.type === 'malformed' ? Number(event.code) : codeOf(event.type as TraceEvent['type']);
  const layout = event.type === 'malformed' ? undefined : LAYOUTS[code];
  if (code < 0) throw new Error('its type is unknown');
  const bytes = new Uint8Array(HEADER_SIZE + 8 * (layout?.words ?? 0));
  const view = viewOf(bytes);
  const standsIn = layout?.source === 'hardware' && event.source === 'manager';
  bytes.set([
    code,
    SOURCES.indexOf(standsIn ? 'stand-in' : (layout?.source ?? 'manager')),
    Number(event.hart),
    layout?.words ?? 0,
  ]);
  if (bytes[HART] !== event.hart || !writeNumber(view, TIME, event.time ?? 0))
    throw new Error('its hart or time is wrong');

  let offset = HEADER_SIZE;
  for (const [name, field] of layout?.fields ?? []) {
    if (event[name] !== undefined && !field.write(view, offset, event[name]))
      throw new Error(`its ${name} is wrong`);
    offset += 8 * field.words;
  }
  return bytes;
}
