// SPDX-License-Identifier: BSD-2-Clause
// Events for property-based tests.
import fc from 'fast-check';
import { Decoder } from '../../trace/src/decoder.ts';
import { LAYOUTS, SOURCES } from '../../trace/src/schema.ts';

export const BOARD = {
  type: 'machine',
  version: 1,
  harts: 2,
  entries: 4,
  poolBase: '0x1000',
  poolSize: 4096,
  cycles: 0,
};

/** Whatever the decoder can yield. The values are small, so that ids and addresses meet. */
export const anyEvent = fc.integer({ min: 1, max: LAYOUTS.length - 1 }).chain((code) => {
  const { words, source } = LAYOUTS[code];
  const values = fc.array(fc.nat(3), { minLength: words, maxLength: words });
  return fc.tuple(fc.nat(2), values).map(([hart, values]) => {
    const bytes = Buffer.alloc(16 + 8 * words);
    bytes.set([code, SOURCES.indexOf(source), hart, words]);
    values.forEach((value, index) => bytes.writeUInt8(value, 16 + 8 * index));
    return new Decoder().push(bytes)[0];
  });
});
