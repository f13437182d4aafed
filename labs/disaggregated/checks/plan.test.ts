// SPDX-License-Identifier: BSD-2-Clause
// Whatever is drawn, a plan asks for just what start/inspector.h promises.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { secretsOf } from '../../../backend/src/grader/secrets.ts';
import { emptyTable, recordsOf, SLOTS, tableAfter, TOPICS } from '../view/records.ts';
import { EXECUTE, FABRIC_SIZE, NODES, READ, WRITE } from '../view/records.ts';
import { actionOf, verdictOf } from '../view/words.ts';
import { planOf } from './plan.ts';

const NEEDS = { read: READ, write: WRITE, fetch: EXECUTE };

/** The rules, with no table and no inspector. It returns whether the step works. */
function play(objects, { node, job, verb, address, size, value }): boolean {
  const touches = (length) => (each) =>
    address < each.base + each.size && each.base < address + length;
  if (verb === 'create') {
    const fits = size > 0n && address + size <= FABRIC_SIZE && objects.length < SLOTS;
    if (!fits || objects.some(touches(size))) return false;
    const [nodes, words] = [new Set([node]), new Map()];
    objects.push({ base: address, size, owner: node, job, nodes, rights: value, words });
    return true;
  }
  const object = objects.find(touches(1n));
  if (object?.job !== job || verb === 'rewrite') return false;
  if (verb in NEEDS) {
    if (!object.nodes.has(node) || !(object.rights & NEEDS[verb])) return false;
    if (verb === 'write') object.words.set(address, value);
    expect(object.words.get(address) ?? 0n).toBe(value);
    return true;
  }
  if (object.base !== address || object.owner !== node) return false;
  if (verb === 'free') objects.splice(objects.indexOf(object), 1);
  else if (verb === 'protect') object.rights = value;
  else if (value >= NODES.length) return false;
  else object.nodes[verb === 'share' ? 'add' : 'delete'](Number(value));
  return true;
}

test('the rules allow the honest steps of any plan, and no others', () => {
  const property = fc.property(fc.string(), (nonce) => {
    const objects = [];
    const plan = planOf(secretsOf(Buffer.alloc(0), { nonce }).draw);
    expect(plan.filter((step) => play(objects, step) !== (step.must === 'work'))).toEqual([]);
    expect(objects).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('any notes can be put in words, and only those of the device count', () => {
  const word = fc.oneof(fc.bigInt(0n, 9n), fc.bigInt(0n, 2n ** 64n - 1n));
  const note = fc.record({
    topic: fc.constantFrom(...TOPICS),
    by: fc.constantFrom('device', 'program'),
    values: fc.array(word, { minLength: 6, maxLength: 6 }),
  });
  const property = fc.property(fc.array(note), (notes) => {
    const records = recordsOf(notes);
    expect(recordsOf(notes.filter(({ by }) => by !== 'device'))).toEqual([]);
    expect(records.reduce(tableAfter, emptyTable())).toHaveLength(SLOTS);
    for (const record of records)
      expect(actionOf(record) + verdictOf(record)).not.toContain('undefined');
  });
  fc.assert(property, { seed: 1 });
});
