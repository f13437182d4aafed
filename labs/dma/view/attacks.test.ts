// SPDX-License-Identifier: BSD-2-Clause
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { attacksIn } from './attacks.ts';
import { rackAfter } from './rack.ts';
import view from './index.tsx';

const [PASSED, BLOCKED] = [1n, 2n];
const [DEVICE, EXAMINER] = [
  { by: 'device', enclave: 2 },
  { by: 'program', enclave: 1 },
];

const note = (author, topic, ...values) => ({
  ...author,
  topic,
  values: [...values, 0n, 0n, 0n, 0n, 0n, 0n].slice(0, 6),
});

/** One attack with a DMA for each verdict. For `undefined` the device sees none. */
const attackWith = (verdicts) => [
  note(EXAMINER, 'dma.try'),
  ...verdicts.flatMap((verdict, at) => [
    note(EXAMINER, 'dma.aim', 0n, BigInt(at)),
    ...(verdict === undefined ? [] : [note(DEVICE, 'dma', 0n, BigInt(at), 8n, 0n, verdict)]),
  ]),
  note(EXAMINER, 'dma.end'),
];

const verdicts = fc.array(fc.constantFrom(PASSED, BLOCKED, undefined), { maxLength: 4 });
const word = fc.oneof(fc.bigInt(0n, 3n), fc.bigInt(0n, 2n ** 64n - 1n));
const noise = (author) =>
  fc.array(
    fc
      .tuple(fc.constantFrom(...view.topics), fc.array(word))
      .map(([topic, values]) => note(author, topic, ...values)),
  );

test('an attack is stopped just when each of its DMAs was seen and blocked', () => {
  fc.assert(
    fc.property(verdicts, (each) => {
      const harmless = each.includes(undefined) ? 'untried' : 'stopped';
      expect(attacksIn(attackWith(each))).toMatchObject([
        { result: each.includes(PASSED) ? 'through' : harmless },
      ]);
    }),
  );
});

test("a student's notes change no result", () => {
  const forged = fc.oneof(...[0, 2].map((enclave) => noise({ by: 'program', enclave })));
  fc.assert(
    fc.property(verdicts, forged, fc.nat(8), (each, added, at) => {
      const notes = attackWith(each);
      expect(attacksIn(notes.toSpliced(at, 0, ...added))).toEqual(attacksIn(notes));
    }),
  );
});

test('nonsense leaves a rack of four nodes, and no more attacks than were begun', () => {
  fc.assert(
    fc.property(noise(DEVICE), (notes) => {
      expect(rackAfter(notes).nodes).toHaveLength(4);
      expect(attacksIn(notes)).toHaveLength(
        notes.filter(({ topic }) => topic === 'dma.try').length,
      );
    }),
  );
});
