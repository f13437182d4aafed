// SPDX-License-Identifier: BSD-2-Clause
import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cHeader } from './c-header.ts';
import { Decoder } from './decoder.ts';
import { LAYOUTS } from './schema.ts';

const codeOf = (type: string) => LAYOUTS.findIndex((layout) => layout.type === type);
const [HARDWARE, MANAGER] = [0, 1];

function record(code: number, source: number, words: bigint[]) {
  const bytes = Buffer.alloc(16 + 8 * words.length);
  bytes.set([code, source, 1, words.length]);
  bytes.writeBigUInt64LE(99n, 8);
  words.forEach((word, index) => bytes.writeBigUInt64LE(word, 16 + 8 * index));
  return bytes;
}

test('the committed C header is what the schema generates', () => {
  expect(readFileSync('trace/include/desc/events.h', 'utf8')).toBe(cHeader());
});

test('a record decodes to the documented event', () => {
  const bytes = record(codeOf('epmp'), HARDWARE, [3n, 2n, 0x3f00000010n, 0xa0000010n, 5n, 3n]);
  expect(new Decoder().push(bytes)).toEqual([
    {
      ...{ seq: 0, time: 99, hart: 1, source: 'hardware', type: 'epmp', index: 3, kind: 'window' },
      ...{ va: '0x3f00000010', pa: '0xa0000010', size: 5, perms: 'rw-' },
    },
  ]);
});

test('every 64-bit value keeps all its digits', () => {
  fc.assert(
    fc.property(fc.bigInt(0n, 2n ** 64n - 1n), (value) => {
      const [event] = new Decoder().push(record(codeOf('guard'), HARDWARE, [value, 1n]));
      expect(event).toMatchObject({ pa: `0x${value.toString(16)}` });
    }),
  );
});

const anyRecord = (source: number) =>
  fc.nat(LAYOUTS.length + 1).chain((code) => {
    const words = LAYOUTS[code]?.words ?? 2;
    return fc
      .array(fc.bigInt(0n, 3n), { minLength: words - 1, maxLength: words })
      .map((values) => record(code, source, values));
  });

test('where the stream is cut makes no difference', () => {
  const records = fc.array(fc.oneof(anyRecord(HARDWARE), anyRecord(MANAGER)));
  fc.assert(
    fc.property(records, fc.integer({ min: 1, max: 700 }), (all, step) => {
      const stream = Buffer.concat(all);
      const decoder = new Decoder();
      const events = [];
      for (let at = 0; at < stream.length; at += step)
        events.push(...decoder.push(stream.subarray(at, at + step)));
      expect(events).toEqual(new Decoder().push(stream));
      expect(events.map(({ seq }) => seq)).toEqual(all.map((_, index) => index));
    }),
  );
});

test("nothing from the Manager's port passes for the hardware's", () => {
  const hardwareTypes = LAYOUTS.filter(({ source }) => source === 'hardware').map(
    ({ type }) => type,
  );
  fc.assert(
    fc.property(anyRecord(MANAGER), (bytes) => {
      const [event] = new Decoder().push(bytes);
      expect(event.source).toBe('manager');
      expect(hardwareTypes).not.toContain(event.type);
    }),
    { numRuns: 500 },
  );
});
