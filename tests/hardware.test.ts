// SPDX-License-Identifier: BSD-2-Clause
// The ePMP and its evidence, with no Manager and no Linux.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fixture, inGuest, ofType } from './support/guest.ts';

const source = readFileSync('hardware/qemu/tests/match-rules.c', 'utf8');
const rules = [...source.matchAll(/"([a-z][a-z ]+: [^"]+)"/g)].map(([, rule]) => rule);

// The TLB is used differently while events are recorded, and atomics with more than one thread.
describe.each([
  { trace: true, deterministic: true },
  { trace: false, deterministic: false },
])('match rules with %o', async (spec) => {
  const run = await inGuest('', { ...spec, firmware: fixture('match-rules.bin') });

  test('every rule holds', () => {
    expect(rules.length).toBeGreaterThan(50);
    expect(run.console.trim().split(/\r?\n/)).toEqual([
      ...rules.map((rule) => `ok ${rule}`),
      'done',
    ]);
  });

  if (!spec.trace) return;

  test('each kind of refusal is recorded, with its reason', () => {
    expect(run.denials[0]).toMatchObject({
      ...{ source: 'hardware', mode: 'S', address: '0x10000', pa: '0xa0000000' },
      ...{ size: 8, access: 'read', reason: 'pool-closed' },
    });
    expect(new Set(run.denials.map(({ reason }) => reason))).toEqual(
      new Set([
        'pool-closed',
        'wrong-direction',
        'page-walk',
        'no-region',
        'remapped',
        'permission',
      ]),
    );
  });

  test('what was allowed in the pool is recorded to the byte', () => {
    expect(ofType(run.events, 'touch')).toContainEqual(
      expect.objectContaining({ mode: 'S', access: 'read', pa: '0xa0000020', size: 8 }),
    );
  });
});
