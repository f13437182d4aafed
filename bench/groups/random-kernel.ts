// SPDX-License-Identifier: BSD-2-Clause
// The long run of the random hostile kernel.
import { attackAtRandom } from '../../tests/support/random-kernel.ts';
import type { Figure } from '../figure.ts';

const ACTIONS = 1_000_000;

export async function* randomKernel(): AsyncGenerator<Figure> {
  const outcomes = await Promise.all([
    attackAtRandom(2, ACTIONS / 2, { harts: 2 }),
    attackAtRandom(3, ACTIONS / 2, { harts: 4, deterministic: false }),
  ]);
  const sum = (count: 'actions' | 'victims'): number =>
    outcomes.reduce((total, outcome) => total + outcome[count], 0);
  const findings = outcomes.flatMap(({ finding }) => finding ?? []);
  yield {
    name: 'Hostile actions',
    value: sum('actions'),
    unit: '',
    least: ACTIONS,
    note: `on ${sum('victims')} enclaves`,
  };
  yield {
    name: 'Leaks, wrong answers, hangs and crashes',
    value: findings.length,
    unit: '',
    most: 0,
    note: findings.join('; '),
  };
}
