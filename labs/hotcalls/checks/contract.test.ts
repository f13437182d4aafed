// SPDX-License-Identifier: BSD-2-Clause
// What the checks and the picture make of notes, which a student's code may write as it likes.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Note } from '../../../trace/src/notes.ts';
import { outcomeOf, TOPICS, trafficOf } from '../view/traffic.ts';
import { breachOf } from './contract.ts';

const value = fc.oneof(fc.bigInt(0n, 2n), fc.bigInt(0n, 2n ** 64n - 1n));

const notesIn = (...modes: string[]) =>
  fc
    .array(
      fc.record({
        topic: fc.constantFrom(...TOPICS),
        mode: fc.constantFrom(...modes),
        values: fc.array(value, { minLength: 6, maxLength: 6 }),
      }),
      { maxLength: 40, size: 'max' },
    )
    .map((notes) => notes.map((note, seq) => ({ ...note, seq, enclave: 1 }) as Note));

test("no call passes on the enclave's own notes", () => {
  fc.assert(
    fc.property(notesIn('U'), (notes) => {
      for (const call of trafficOf(notes)) expect(breachOf(call)?.passed).toBe(false);
    }),
    { seed: 1 },
  );
});

test('any notes give a call for each request, and one with stray bytes fails and is drawn so', () => {
  fc.assert(
    fc.property(notesIn('U', 'S'), (notes) => {
      const calls = trafficOf(notes);
      expect(calls).toHaveLength(notes.filter(({ topic }) => topic === 'hc.ask').length);
      for (const call of calls.filter(({ back }) => back?.stray))
        expect([outcomeOf(call), breachOf(call)?.passed]).toEqual(['fooled', false]);
    }),
    { seed: 1 },
  );
});
