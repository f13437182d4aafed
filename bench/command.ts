// SPDX-License-Identifier: BSD-2-Clause
// Runs ./desc as a user would, with a clock or with the machine's instruction meter.
import { execFileSync, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { home } from '../backend/src/kit.ts';
import type { Stats } from '../backend/src/machine/spec.ts';
import { percentile } from './figure.ts';

const scratchRoot = mkdtempSync(join(tmpdir(), 'desc-bench-'));
process.on('exit', () => rmSync(scratchRoot, { recursive: true, force: true }));
process.env.XDG_DATA_HOME = join(scratchRoot, 'data');

export const scratch = (): string => mkdtempSync(join(scratchRoot, 'case-'));

export interface Timed {
  seconds: number;
  output: Buffer;
}

export async function timed(
  args: string[],
  options: SpawnOptions = {},
  command = home('desc'),
): Promise<Timed> {
  const started = performance.now();
  const child = spawn(command, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const [output, complaints] = await Promise.all([
    buffer(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  if (child.exitCode !== 0) throw new Error(`desc ${args.join(' ')} failed:\n${complaints}`);
  return { seconds: (performance.now() - started) / 1000, output };
}

/** The median of five, after one run that warms the caches. */
export async function usualSeconds(measure: () => Promise<{ seconds: number }>): Promise<number> {
  const times = [];
  for (let run = 0; run <= 5; run++) times.push((await measure()).seconds);
  return percentile(times.slice(1), 50);
}

export function compileInto(root: string, program: string, ...flags: string[]): string {
  const args = [
    '-O2',
    '-Wall',
    '-Werror',
    '-static',
    '-s',
    ...flags,
    '-o',
    join(root, program),
    home(`bench/guest/${program}.c`),
  ];
  execFileSync('riscv64-linux-gnu-gcc', args);
  return root;
}

export async function serve(
  ...options: string[]
): Promise<{ address: string; pid?: number; stop: () => Promise<unknown> }> {
  const server = spawn(home('desc'), ['up', '--port', '0', ...options], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const stop = (): boolean => server.kill();
  process.on('exit', stop);
  server.on('exit', () => process.off('exit', stop));
  const address = String((await once(server.stdout, 'data'))[0]).trim();
  return { address, pid: server.pid, stop: () => (server.kill(), once(server, 'close')) };
}

export interface Counted {
  /** Of all modes. */
  instructions: number;
  /** The part of them spent copying and hashing loaded files. */
  measuring: number;
  output: Buffer;
}

export async function counted(runOptions: string[]): Promise<Counted> {
  const file = join(scratch(), 'stats.json');
  const { output } = await timed(['run', '--stats', file, ...runOptions]);
  const { instructions, measuring } = JSON.parse(readFileSync(file, 'utf8')) as Stats;
  return {
    instructions: instructions.user + instructions.supervisor + instructions.machine,
    measuring,
    output,
  };
}

export const plainAndEnclave = (runOptions: string[]): Promise<[Counted, Counted]> =>
  Promise.all([counted(['--native', ...runOptions]), counted(runOptions)]);

/** A course file for students s0, s1 and so on. */
export function writeCourse(students: number, rules: string): string {
  const folder = scratch();
  const rows = Array.from(
    { length: students },
    (_, at) => `s${at},Student ${at},s${at}@example.org`,
  );
  writeFileSync(join(folder, 'roster.csv'), ['id,name,email', ...rows].join('\n'));
  writeFileSync(
    join(folder, 'course.yaml'),
    `format: 1\ntime_zone: America/Chicago\nroster: roster.csv\n${rules}`,
  );
  return join(folder, 'course.yaml');
}
