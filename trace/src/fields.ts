// SPDX-License-Identifier: BSD-2-Clause
// The kinds of field that an event is made of. On the wire, each is some 64-bit little-endian words.

/** An address or a register's value, such as "0x80200000". */
export type Hex = `0x${string}`;

export interface Field<Value> {
  readonly words: number;
  /** Returns undefined for bits that mean nothing: students' firmware writes events too. */
  read(view: DataView, offset: number): Value | undefined;
  /** Into zeroed bytes. Returns false for a value of another kind, as a file may hold. */
  write(view: DataView, offset: number, value: unknown): boolean;
  /** For a choice. */
  readonly values?: readonly string[];
  /** The name and values of a C enum for this field. */
  readonly choices?: { name: string; values: readonly string[] };
}

export const toHex = (value: number | bigint): Hex => `0x${value.toString(16)}`;

const bytesAt = (view: DataView, offset: number, words: number): Uint8Array =>
  new Uint8Array(view.buffer, view.byteOffset + offset, 8 * words);

/** Quicker than toString(16), which counts with 64 registers to an event. */
const BYTES = Array.from({ length: 256 }, (_, value) => value.toString(16));
const PADDED = BYTES.map((digits) => digits.padStart(2, '0'));

function readHex(view: DataView, offset: number): Hex {
  let at = view.getUint32(offset + 4) === 0 ? offset + 3 : offset + 7;
  while (at > offset && view.getUint8(at) === 0) at--;
  let digits = BYTES[view.getUint8(at)] ?? '';
  while (--at >= offset) digits += PADDED[view.getUint8(at)] ?? '';
  return digits === '0' ? '0x0' : `0x${digits}`;
}

function writeHex(view: DataView, offset: number, value: unknown): boolean {
  if (value === '0x0') return true;
  if (typeof value !== 'string' || !/^0x[0-9a-f]{1,16}$/i.test(value)) return false;
  view.setBigUint64(offset, BigInt(value), true);
  return true;
}

export function readNumber(view: DataView, offset: number): number {
  return view.getUint32(offset + 4, true) * 2 ** 32 + view.getUint32(offset, true);
}

export function writeNumber(view: DataView, offset: number, value: unknown): boolean {
  if (typeof value !== 'number' || !Number.isInteger(value) || value < 0 || value > 2 ** 64)
    return false;
  // The largest words read as 2^64.
  if (value === 2 ** 64) return writeHex(view, offset, '0xffffffffffffffff');
  view.setUint32(offset, value % 2 ** 32, true);
  view.setUint32(offset + 4, Math.floor(value / 2 ** 32), true);
  return true;
}

export const hex: Field<Hex> = { words: 1, read: readHex, write: writeHex };

export const number: Field<number> = { words: 1, read: readNumber, write: writeNumber };

export function hexList(words: number): Field<Hex[]> {
  return {
    words,
    read(view, offset) {
      const values: Hex[] = [];
      for (let index = 0; index < words; index++) values.push(readHex(view, offset + 8 * index));
      return values;
    },
    write: (view, offset, values) =>
      Array.isArray(values) &&
      values.length === words &&
      values.every((value, index) => writeHex(view, offset + 8 * index, value)),
  };
}

/** Bytes in their order, in hexadecimal, as a tool such as b2sum prints them. */
export function bytes(words: number): Field<string> {
  return {
    words,
    read(view, offset) {
      let digits = '';
      for (let at = offset; at < offset + 8 * words; at++)
        digits += PADDED[view.getUint8(at)] ?? '';
      return digits;
    },
    write(view, offset, digits) {
      if (typeof digits !== 'string' || digits.length !== 16 * words || /[^0-9a-f]/i.test(digits))
        return false;
      for (let at = 0; at < 8 * words; at += 4)
        view.setUint32(offset + at, parseInt(digits.slice(2 * at, 2 * at + 8), 16));
      return true;
    },
  };
}

/** Bytes up to the first NUL. The guest chose them, so they are only ever shown as text. */
export function text(words: number): Field<string> {
  const [decoder, encoder] = [new TextDecoder(), new TextEncoder()];
  return {
    words,
    read(view, offset) {
      const all = bytesAt(view, offset, words);
      const end = all.indexOf(0);
      return decoder.decode(end < 0 ? all : all.subarray(0, end));
    },
    write(view, offset, value) {
      if (typeof value === 'string') encoder.encodeInto(value, bytesAt(view, offset, words));
      return typeof value === 'string';
    },
  };
}

/** One of `values`, by its index. With a `name`, C gets an enum for it. */
export function choice<const Value extends string>(
  values: readonly Value[],
  name?: string,
): Field<Value> {
  return {
    words: 1,
    values,
    read: (view, offset) => values[readNumber(view, offset)],
    write: (view, offset, value) => writeNumber(view, offset, values.indexOf(value as Value)),
    ...(name !== undefined && { choices: { name, values } }),
  };
}
