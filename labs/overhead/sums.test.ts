// SPDX-License-Identifier: BSD-2-Clause
// The ledger loses no instruction, and every seed's reads catch the usual shortcuts.
import fc from 'fast-check';
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import type { Note } from '../../trace/src/notes.ts';
import type { EventOf } from '../../trace/src/schema.ts';
import { readsOf, reportFor } from './checks/reads.ts';
import { ledgerOf, splitOf, totalOf } from './view/ledger.ts';

const SEEDED = { seed: 210, numRuns: 50 };

const step = fc.record({
  to: fc.constantFrom('U', 'S', 'M'),
  cause: fc.constantFrom('system-call', 'page-fault', 'timer', 'mret'),
  enclave: fc.nat(2),
  after: fc.nat(1000),
});

test('each instruction between two notes is charged once, to the mode that ran it', () => {
  const property = fc.property(fc.array(step), (steps) => {
    const spent = { U: 0, S: 0, M: 0 };
    let [from, time]: [keyof typeof spent, number] = ['U', 0];
    const events = steps.map(({ after, ...rest }, at) => {
      spent[from] += after;
      const event = { type: 'mode', seq: at + 1, time: (time += after), from, ...rest };
      from = rest.to;
      return event as EventOf<'mode'>;
    });
    const span = {
      from: { seq: 0, time: 0, mode: 'U' } as Note,
      to: { seq: events.length + 1, time } as Note,
    };
    const eventAt = (seq: number) => events[seq - 1];
    expect(splitOf(span, eventAt)).toEqual({ program: spent.U, linux: spent.S, manager: spent.M });
    const entries = Object.values(ledgerOf(span, eventAt, 2));
    expect(entries.reduce((sum, { split }) => sum + totalOf(split), 0)).toBe(time);
    expect(entries.reduce((sum, { traps }) => sum + traps, 0)).toBe(
      events.filter((event) => event.from === 'U' && event.enclave === 2).length,
    );
  });
  fc.assert(property, SEEDED);
});

test('a report counts each word of a read once', () => {
  expect(reportFor(['ACGTACGTA', 'ACGTACGTAC', 'ACGTACGTACGTACGT'])).toBe('1 0\n2 1\n3 4\n');
});

test('words come again both within a read and in later ones', () => {
  const wordsOf = (read: string) => [...read.matchAll(/(?=(.{10}))/g)].map(([, word]) => word);
  const property = fc.property(fc.nat(), (seed) => {
    const reads = readsOf(
      (label, limit) =>
        createHash('sha256').update(`${seed} ${label}`).digest().readUInt32LE() % limit,
    ).map(wordsOf);
    const distinct = reads.flatMap((words) => [...new Set(words)]);
    expect(reads.flat().length - distinct.length).toBeGreaterThan(500);
    expect(distinct.length - new Set(distinct).size).toBeGreaterThan(500);
  });
  fc.assert(property, SEEDED);
});
