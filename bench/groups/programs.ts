// SPDX-License-Identifier: BSD-2-Clause
// What an enclave costs real programs: in the guest's instructions, and in the host's time.
import { plainAndEnclave, timed } from '../command.ts';
import { geometricMean, percent, percentile, type Figure } from '../figure.ts';
import { workloadRoot, WORKLOADS } from '../workloads.ts';

let root: string | undefined;

function* runs(): Generator<[name: string, options: string[]]> {
  root ??= workloadRoot();
  const machine = ['--root', root, '--memory', '4G', '--env', 'OMP_WAIT_POLICY=passive'];
  for (const [name, harts, argv] of WORKLOADS)
    yield [
      `${name}, ${harts} hart${harts > 1 ? 's' : ''}`,
      [...machine, '--harts', String(harts), '--', ...argv],
    ];
}

export async function* overhead(): AsyncGenerator<Figure> {
  const ratios: number[] = [];
  for (const [name, options] of runs()) {
    const [plain, enclave] = await plainAndEnclave(options);
    if (plain.output.length === 0 || !enclave.output.equals(plain.output))
      throw new Error(`${name} printed another result as an enclave, or none.`);
    const ratio = (enclave.instructions - enclave.measuring) / plain.instructions;
    const loading = ((100 * enclave.measuring) / plain.instructions).toFixed(1);
    const note = `of ${(plain.instructions / 1e9).toFixed(1)} billion, and ${loading}% for loading`;
    ratios.push(ratio);
    yield { name, value: percent(ratio), unit: '%', most: 5, note };
  }
  yield { name: 'Geometric mean', value: percent(geometricMean(ratios)), unit: '%', most: 1 };
}

/** A host's speed drifts, so only runs that follow each other are compared. */
async function ratiosOfPairs(options: string[]): Promise<number[]> {
  const ratios = [];
  for (let pair = 0; pair < 3; pair++) {
    const plain = await timed(['run', '--native', ...options]);
    ratios.push((await timed(['run', ...options])).seconds / plain.seconds);
  }
  return ratios;
}

export async function* hostTime(): AsyncGenerator<Figure> {
  const ratios: number[] = [];
  for (const [name, options] of runs()) {
    // The first run would otherwise pack the tree.
    if (ratios.length === 0) await timed(['run', ...options]);
    const pairs = await ratiosOfPairs(options);
    const ratio = percentile(pairs, 50);
    const note = `the median of ${pairs.map((each) => each.toFixed(2)).join(', ')}`;
    ratios.push(ratio);
    yield { name, value: ratio, unit: 'times', most: 1.15, note };
  }
  yield { name: 'Geometric mean', value: geometricMean(ratios), unit: 'times', most: 1.15 };
}
