// SPDX-License-Identifier: BSD-2-Clause
// The kinds of field that an event is made of. On the wire, each is some 64-bit little-endian words.

/** An address or a register's value, such as "0x80200000". */
export type Hex = `0x${string}`;

export interface Field<Value> {
  readonly words: number;
  /** Returns undefined for bits that mean nothing: students' firmware writes events too. */
  read(view: DataView, offset: number): Value | undefined;
  /** The name and values of a C enum for this field. */
  readonly choices?: { name: string; values: readonly string[] };
}

function readHex(view: DataView, offset: number): Hex {
  const low = view.getUint32(offset, true).toString(16);
  const high = view.getUint32(offset + 4, true);
  return high === 0 ? `0x${low}` : `0x${high.toString(16)}${low.padStart(8, '0')}`;
}

export function readNumber(view: DataView, offset: number): number {
  return view.getUint32(offset + 4, true) * 2 ** 32 + view.getUint32(offset, true);
}

export const hex: Field<Hex> = { words: 1, read: readHex };

export const number: Field<number> = { words: 1, read: readNumber };

export function hexList(words: number): Field<Hex[]> {
  return {
    words,
    read(view, offset) {
      const values: Hex[] = [];
      for (let index = 0; index < words; index++) values.push(readHex(view, offset + 8 * index));
      return values;
    },
  };
}

/** 32 bytes in hexadecimal, as a tool such as b2sum prints them. */
export const digest: Field<string> = {
  words: 4,
  read: (view, offset) =>
    Array.from(new Uint8Array(view.buffer, view.byteOffset + offset, 32), (byte) =>
      byte.toString(16).padStart(2, '0'),
    ).join(''),
};

/** Bytes up to the first NUL. The guest chose them, so they are only ever shown as text. */
export function text(words: number): Field<string> {
  const decoder = new TextDecoder();
  return {
    words,
    read(view, offset) {
      const bytes = new Uint8Array(view.buffer, view.byteOffset + offset, 8 * words);
      const end = bytes.indexOf(0);
      return decoder.decode(end < 0 ? bytes : bytes.subarray(0, end));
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
    read: (view, offset) => values[readNumber(view, offset)],
    ...(name !== undefined && { choices: { name, values } }),
  };
}
