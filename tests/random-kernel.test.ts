// SPDX-License-Identifier: BSD-2-Clause
// A short run of the random hostile kernel. ./desc bench random-kernel does the long one.
import { expect, test } from 'vitest';
import { defences, weakened } from './support/guest.ts';
import { attackAtRandom } from './support/random-kernel.ts';

test.each([
  ['taking turns', { harts: 2, deterministic: true }],
  ['in parallel', { harts: 4, deterministic: false }],
  ['without ePMP', { harts: 2, deterministic: true, machine: 'pmp' as const }],
])('it finds nothing in the Manager, on harts %s', async (_, spec) => {
  const outcome = await attackAtRandom(1, 40_000, spec);
  expect(outcome.finding).toBeUndefined();
  // In parallel, whether any victim outlives the attacks depends on the host's speed.
  expect(spec.deterministic ? outcome.finished : outcome.victims).toBeGreaterThan(0);
});

// It stops at the first finding, so the many actions are only a bound. A long search holds up no other.
test.concurrent.each(defences())(
  'it finds the hole without %s',
  { timeout: 900_000 },
  async (defence) => {
    expect(await attackAtRandom(1, 2_000_000, { firmware: weakened(defence) })).toHaveProperty(
      'finding',
      expect.any(String),
    );
  },
);
