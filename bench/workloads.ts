// SPDX-License-Identifier: BSD-2-Clause
// Debian's scientific programs, and fixed inputs for them.
import { execFileSync } from 'node:child_process';
import { createCipheriv } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { cache, home } from '../backend/src/kit.ts';

const PACKAGES = [
  'bwa',
  'lammps',
  'libsvm-tools',
  'primesieve-bin',
  'python3-numpy',
  'python3-torch',
  'python3-xgboost',
  'sqlite3',
  'xz-utils',
];

const LAMMPS = ['lmp', '-in', '/bench/liquid.lmp', '-log', 'none', '-screen', 'none'];

export const WORKLOADS: [name: string, harts: number, argv: string[]][] = [
  ['Python with NumPy', 1, ['python3', '/bench/arrays.py']],
  ['PyTorch regression', 1, ['python3', '/bench/networks.py', 'regression']],
  ['PyTorch CNN', 4, ['python3', '/bench/networks.py', 'cnn']],
  ['PyTorch RNN', 1, ['python3', '/bench/networks.py', 'rnn']],
  ['XGBoost', 4, ['python3', '/bench/trees.py']],
  ['LIBSVM', 1, ['svm-train', '/bench/samples', '/tmp/model']],
  ['LAMMPS', 1, LAMMPS],
  ['LAMMPS with OpenMP', 4, [...LAMMPS, '-sf', 'omp', '-pk', 'omp', '4']],
  ['BWA', 4, ['bwa', 'mem', '-t', '4', '/bench/genome', '/bench/reads']],
  ['primesieve', 1, ['primesieve', '2e9', '--quiet']],
  ['primesieve', 8, ['primesieve', '2e9', '--quiet']],
  ['SQLite', 1, ['sqlite3', '/tmp/db', '.read /bench/orders.sql']],
  ['xz -T4', 4, ['xz', '-T4', '-3', '--block-size=500K', '-c', '/bench/genome']],
];

/** The same for each `stream`, on every host. */
const randomBytes = (stream: number, size: number): Buffer =>
  createCipheriv('chacha20', Buffer.alloc(32, stream), Buffer.alloc(16)).update(Buffer.alloc(size));

const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('');

function writeInputs(folder: string): void {
  const bases = Buffer.from(
    randomBytes(1, 2_000_000).map((byte) => 'ACGT'.charCodeAt(byte % 4)),
  ).toString();
  fs.writeFileSync(join(folder, 'genome'), `>genome\n${bases}\n`);
  const read = (at: number): string =>
    `${bases.slice(at, at + 70)}AC${bases.slice(at + 73, at + 150)}`;
  fs.writeFileSync(
    join(folder, 'reads'),
    lines(2000, (index) => `>read${index}\n${read(index * 977)}`),
  );

  const features = randomBytes(2, 20 * 3000);
  const sample = (index: number): string => {
    const row = [...features.subarray(20 * index, 20 * (index + 1))];
    const label = row.slice(0, 3).reduce((sum, value) => sum + value) > 384 ? 1 : -1;
    return `${label} ${row.map((value, column) => `${column + 1}:${value / 256}`).join(' ')}`;
  };
  fs.writeFileSync(join(folder, 'samples'), lines(3000, sample));
}

/** A --root tree with all of them. It stays in the cache. */
export function workloadRoot(): string {
  const root = cache('bench-root');
  const inputs = join(root, 'bench');
  execFileSync(home('desc'), ['root', root, ...PACKAGES], { stdio: 'inherit' });
  fs.cpSync(home('bench/guest'), inputs, { recursive: true });
  writeInputs(inputs);
  const index = execFileSync(home('desc'), ['shell', '--root', root], {
    input: 'cd /bench; desc-run bwa index genome 2>/dev/null && tar -c genome.*',
    maxBuffer: Infinity,
  });
  execFileSync('tar', ['-xC', inputs], { input: index });
  return root;
}
