// SPDX-License-Identifier: BSD-2-Clause
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEEDS, isDeed } from '../view/deeds.ts';
import { trialsIn } from '../view/trials.ts';
import { firstMachinePlan, RECOVERY_PLAN, vettingPlan } from './plans.ts';

const draws = fc
  .func(fc.nat())
  .map((number) => (label: string, limit: number) => number(label) % limit);
const SEEDED = { seed: 250 };

test('each run tries each deed', () => {
  fc.assert(
    fc.property(draws, (draw) => {
      const tried = [...vettingPlan(draw), ...firstMachinePlan(draw), ...RECOVERY_PLAN];
      expect(new Set(tried.filter(isDeed))).toEqual(new Set(Object.keys(DEEDS)));
    }),
    SEEDED,
  );
});

test('a service asks honestly only before its revocation, and as revoked only after', () => {
  fc.assert(
    fc.property(draws, (draw) => {
      const plan = vettingPlan(draw);
      const [clinic, shop] = [plan.indexOf('list-clinic'), plan.indexOf('list-shop')];
      for (const [at, step] of plan.entries()) {
        if (step.endsWith('-early')) expect(at).toBeLessThan(clinic);
        if (/^(launch|quote)-shop/.test(step)) expect(at).toBeLessThan(shop);
        if (/revoked|disguised|rollback|fakelist/.test(step)) expect(at).toBeGreaterThan(clinic);
        if (step === 'quote-dropped') expect(at).toBeGreaterThan(shop);
      }
    }),
    SEEDED,
  );
});

test("each deed's name survives the two values of a note", () => {
  for (const name of Object.keys(DEEDS)) {
    const bytes = Buffer.concat([Buffer.from(name)], 16);
    const values = [bytes.readBigUInt64LE(0), bytes.readBigUInt64LE(8)];
    expect(trialsIn([{ topic: 'sov-ask', seq: 1, values }])).toEqual([{ name, seq: 1 }]);
  }
});
