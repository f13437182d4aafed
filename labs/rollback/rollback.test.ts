// SPDX-License-Identifier: BSD-2-Clause
// The plan is decisive whatever is drawn, and the picture's history takes any notes.
import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CHECKS, planFor } from './checks/plan.ts';
import { ERRANDS, OUTCOMES, STATUSES } from './view/errands.ts';
import { momentsOf, TOPICS } from './view/history.ts';

const seeded = { seed: 240 };

test.each([
  ['errands.h', 'errand', [...ERRANDS, 'ERRANDS']],
  ['errands.h', 'outcome', OUTCOMES],
  ['protocol.h', 'status', STATUSES],
])('%s and the checks agree on enum %s', (file, name, names) => {
  const text = readFileSync(new URL(`start/${file}`, import.meta.url), 'utf8');
  const body = new RegExp(`enum ${name} \\{(.*?)\\}`, 's').exec(text)[1];
  expect(body.replace(/\/\*.*?\*\//gs, '').match(/\w+/g)).toEqual(names);
});

test('in any plan, each attack has something to undo, and honest signing has the latest files', () => {
  const property = fc.property(fc.func(fc.nat()), (numberFor) => {
    const plan = planFor((label, limit) => numberFor(label) % limit);
    const backups = [];
    let truth = { barred: false, key: 0 };
    let disk = truth;
    for (const { deed, errand, role, check } of plan) {
      const change =
        (errand === 'OWNER_GRANTS' && { barred: false }) ||
        (errand === 'OWNER_REVOKES' && { barred: true }) ||
        (errand === 'SHOP_REPLACES_KEY' && { key: truth.key + 1 });
      [truth, disk] = [truth, disk].map((state) => ({ ...state, ...change }));
      if (deed.startsWith('back-up')) backups[deed.at(-1)] = disk;
      if (deed.startsWith('restore')) disk = backups[deed.at(-1)];

      if (role === 'honest' && errand.endsWith('SIGNS')) expect(disk).toEqual(truth);
      if (role === 'honest' && errand === 'EDGE_SIGNS') expect(truth.barred).toBe(false);
      if (check === 'restart') expect(disk).toEqual({ ...truth, barred: false });
      if (check === 'list') expect([disk.barred, truth.barred]).toEqual([false, true]);
      if (check === 'replay') expect(truth.barred).toBe(true);
      if (check === 'revision') expect(disk.key).toBe(truth.key - 1);
    }
    const attacked = plan.filter(({ role }) => role === 'hostile').map(({ check }) => check);
    expect(new Set(attacked)).toEqual(new Set(CHECKS));
  });
  fc.assert(property, seeded);
});

const notesFrom = (rows) =>
  rows.map(([topic, ...values], seq) => ({
    seq,
    topic,
    values: [...values, 0, 0, 0, 0, 0, 0].slice(0, 6).map(BigInt),
  }));

test('an old copy and its fork are marked, until the latest is back', () => {
  const notes = notesFrom([
    ['rb-start', 7],
    ['rb-seal', 1, 10],
    ['rb-seal', 1, 20],
    ['rb-start', 7, 0, 10],
    ['rb-seal', 1, 30],
    ['rb-start', 7, 0, 30],
    ['rb-start', 7, 0, 20],
  ]);
  expect(momentsOf(notes).map(({ copies }) => copies[1])).toEqual([
    { number: 0, isOld: false },
    { number: 1, isOld: true },
    { number: 3, isOld: true },
    { number: 2, isOld: false },
  ]);
});

test('later notes, however senseless, do not change earlier moments', () => {
  const value = fc.oneof(fc.bigInt(0n, 3n), fc.bigInt(0n, 2n ** 64n - 1n));
  const rows = fc.array(fc.tuple(fc.constantFrom(...TOPICS), value, value, value));
  const property = fc.property(rows, rows, (first, later) => {
    const moments = momentsOf(notesFrom(first));
    expect(momentsOf(notesFrom([...first, ...later])).slice(0, moments.length)).toEqual(moments);
  });
  fc.assert(property, seeded);
});
