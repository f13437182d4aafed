// SPDX-License-Identifier: BSD-2-Clause
// Runs ./desc up as a user would, and stops it after the file's tests.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { afterAll } from 'vitest';
import { home } from '../../backend/src/kit.ts';
import { scratch } from './desc.ts';

const started: ChildProcess[] = [];
afterAll(() => started.forEach((child) => child.kill()));

/** `under` is the start of the command line. */
export async function up(args = ['--port', '0'], data = scratch(), under: string[] = []) {
  const [program = '', ...rest] = [...under, home('desc'), 'up', '--data', data, ...args];
  const child = spawn(program, rest);
  started.push(child);
  const printed = { stdout: '', stderr: '' };
  child.stdout.on('data', (bytes) => (printed.stdout += bytes));
  child.stderr.on('data', (bytes) => (printed.stderr += bytes));
  const closed = once(child, 'close');
  await Promise.race([once(child.stdout, 'data'), closed]);
  if (printed.stdout === '') throw new Error(printed.stderr);

  const emulators = () =>
    readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, 'utf8')
      .split(' ')
      .filter(Boolean)
      .map(Number);
  return { address: new URL(printed.stdout), child, closed, printed, emulators, data };
}

export type Up = Awaited<ReturnType<typeof up>>;
