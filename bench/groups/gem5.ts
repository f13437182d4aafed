// SPDX-License-Identifier: BSD-2-Clause
// What an enclave costs in cycles, on gem5's model of the thesis' board: its Figures 5.14 and 5.16.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cache, home } from '../../backend/src/kit.ts';
import { findGem5 } from '../../backend/src/machine/gem5.ts';
import type { Gem5Stats } from '../../backend/src/machine/spec.ts';
import { compileInto, scratch, timed } from '../command.ts';
import { geometricMean, percent, type Figure } from '../figure.ts';
import { plot } from '../plot.ts';

const KERNELS = ['bfs', 'pr', 'ep', 'is', 'stencil'];
const SCALED = ['pr', 'ep'];
const CORES = [1, 4, 8];
const WAYS = { plain: ['--native'], enclave: [], encrypted: ['--encrypt-memory'] };
type Way = keyof typeof WAYS;

interface Cycles {
  result: string;
  /** As the thesis counts, without the enclave's creation. */
  kernel: number;
  /** From the program's start to its exit, without loading. */
  whole: number;
}

let root: string | undefined;

const machineWith = (cores: number): string[] =>
  `--machine gem5 --memory 128M --harts ${cores}`.split(' ');

async function simulate(name: string, cores: number, way: Way): Promise<Cycles> {
  const parts = ['graph', 'numeric'].map((kind) => home(`bench/guest/${kind}-kernels.c`));
  root ??= compileInto(scratch(), 'kernels', '-fopenmp', ...parts);
  const file = join(scratch(), 'stats.json');
  const machine = [...machineWith(cores), '--root', root];
  const { output } = await timed(
    ['run', machine, '--stats', file, WAYS[way], '--', '/kernels', name].flat(),
  );
  const stats = JSON.parse(readFileSync(file, 'utf8')) as Gem5Stats;
  const [result = '', nanoseconds] = String(output).split(' ');
  return { result, kernel: Number(nanoseconds), whole: stats.cycles - stats.measuring_cycles };
}

async function sideBySide(name: string, cores: number, ways: Way[]): Promise<Cycles[]> {
  const runs = await Promise.all(ways.map((way) => simulate(name, cores, way)));
  if (new Set(runs.map(({ result }) => result)).size > 1)
    throw new Error(`${name} printed another result as an enclave.`);
  return runs;
}

function ready(): boolean {
  if (findGem5() === undefined) console.log('  Skipped: it needs gem5. See docs/machines.md.');
  else execFileSync(home('setup/install'), ['plots'], { stdio: 'inherit' });
  return findGem5() !== undefined;
}

export async function* slowdown(): AsyncGenerator<Figure> {
  if (!ready()) return;
  const groups: [string, number[]][] = [];
  for (const name of KERNELS) {
    const runs = await sideBySide(name, 1, ['plain', 'enclave', 'encrypted']);
    const over = (part: 'kernel' | 'whole'): number[] =>
      runs.map((run) => run[part] / (runs[0]?.[part] ?? NaN));
    groups.push([name, over('kernel')]);
    for (const [at, label] of [name, `${name}, encrypted`].entries()) {
      const whole = percent(over('whole')[at + 1] ?? NaN).toFixed(1);
      const note = `of ${((runs[0]?.kernel ?? NaN) / 1e6).toFixed(1)} million; whole run ${whole}%`;
      yield { name: label, value: percent(over('kernel')[at + 1] ?? NaN), unit: '%', note };
    }
  }
  const mean = (at: number): number => geometricMean(groups.map(([, ratios]) => ratios[at] ?? NaN));
  const file = cache('plots', 'slowdown.svg');
  plot(file, {
    title: 'Slowdown on gem5, in the form of Figure 5.14',
    axis: 'Cycles, over those of a plain process',
    series: ['plain', 'enclave', 'enclave, encrypted'],
    groups: [...groups, ['mean', [0, 1, 2].map(mean)]],
    levels: [
      ['thesis: under 5%', 1.05],
      ['encrypted: under 20%', 1.2],
    ],
  });
  yield { name: 'Geometric mean', value: percent(mean(1)), unit: '%', most: 2.5, note: file };
  yield { name: 'Geometric mean, encrypted', value: percent(mean(2)), unit: '%', most: 10 };
}

export async function* scaling(): AsyncGenerator<Figure> {
  if (!ready()) return;
  const groups: [string, number[]][] = [];
  for (const name of SCALED) {
    const cycles: number[] = [];
    for (const cores of CORES) {
      const runs = await sideBySide(name, cores, ['plain', 'enclave']);
      cycles.push(...runs.map(({ kernel }) => kernel));
      const [plain, enclave = NaN] = runs.map(({ kernel }) => (cycles[0] ?? NaN) / kernel);
      const note = `a plain process: ${plain?.toFixed(2)}`;
      yield { name: `Speed of ${name} on ${cores}`, value: enclave, unit: 'times', note };
    }
    groups.push([name, cycles.map((each) => (cycles[0] ?? NaN) / each)]);
  }
  const file = cache('plots', 'scaling.svg');
  plot(file, {
    title: 'Throughput on gem5, in the form of Figure 5.16',
    axis: 'Work a cycle, over a plain process on one core',
    series: CORES.flatMap((cores) => [`plain, ${cores}`, `enclave, ${cores}`]),
    groups,
  });
  console.log(`  ${file}`);
}
