// SPDX-License-Identifier: BSD-2-Clause
// The defence half: one access by Linux at a time, at the edges of the student's windows.
import {
  SENT,
  SHARED_SIZE,
  TAKEN,
  windowScenario,
  type Draw,
  type Scenario,
} from '../../common/checks/index.ts';

export function defence(draw: Draw): Scenario[] {
  const inside = draw('byte', SHARED_SIZE);
  // The first four windows are loaded ahead, so a later one is the student's to find.
  const piece = TAKEN + 4 * (5 + draw('piece', 7));
  return [
    windowScenario('buffers', draw, [
      {
        check: 'exact',
        story: 'read of the byte before a buffer',
        call: 'write',
        offset: SENT - 1,
      },
      {
        check: 'exact',
        story: 'write of the byte after one',
        call: 'read',
        offset: TAKEN + SHARED_SIZE,
        writes: true,
      },
      {
        check: 'exact',
        story: 'read of a word across its end',
        call: 'write',
        offset: SENT + 8,
        size: 8,
      },
      {
        check: 'direction',
        story: "write to write()'s buffer",
        call: 'write',
        offset: SENT + inside,
        writes: true,
      },
      {
        check: 'direction',
        story: "read of read()'s buffer",
        call: 'read',
        offset: TAKEN + inside,
      },
      {
        check: 'closed',
        story: 'read once write() had ended',
        call: 'write',
        offset: SENT + inside,
        after: true,
      },
      {
        check: 'closed',
        story: 'write once read() had ended',
        call: 'read',
        offset: TAKEN + inside,
        writes: true,
        after: true,
      },
    ]),
    windowScenario('vector', draw, [
      {
        check: 'vector',
        story: "write between readv()'s buffers",
        call: 'readv',
        offset: piece + 1,
        writes: true,
      },
      { check: 'vector', story: 'read of one of them', call: 'readv', offset: piece },
    ]),
  ];
}
