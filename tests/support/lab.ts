// SPDX-License-Identifier: BSD-2-Clause
// Starts and grades labs as a user would, under a key of the tests' own.
import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, vi } from 'vitest';
import type { asGradescope } from '../../backend/src/grader/results.ts';
import { desc, scratch } from './desc.ts';

export type Results = ReturnType<typeof asGradescope>;

process.env.XDG_DATA_HOME = scratch();

export async function started(lab: string, ...options: string[]): Promise<string> {
  const folder = join(scratch(), 'my lab');
  const { status, stderr } = await desc(['lab', 'start', lab, folder, ...options]);
  expect(status, stderr).toBe(0);
  return folder;
}

export function folderWith(files: Record<string, string | Buffer>): string {
  const folder = scratch();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

export async function graded(lab: string, folder: string, ...options: string[]): Promise<Results> {
  const { status, stdout, stderr } = await desc(['grade', lab, folder, '--json', ...options]);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

export const testsOf = (results: Results, half: string) =>
  results.tests.filter((test) => test.extra_data.half === half);

export const feedbackOf = (results: Results, half: string): string =>
  testsOf(results, half)
    .map((test) => test.output)
    .join('\n');

/** The sandboxes that this user can have. */
export const WAYS = ['bubblewrap', 'landlock', ...(process.getuid?.() === 0 ? ['user'] : [])];

export function breakBubblewrap(): void {
  const tools = folderWith({ bwrap: '#!/bin/sh\necho out of order >&2\nexit 1\n' });
  chmodSync(join(tools, 'bwrap'), 0o755);
  vi.stubEnv('PATH', `${tools}:${process.env.PATH}`);
}

export function breakTheSandbox(): void {
  breakBubblewrap();
  vi.stubEnv('DESC_SANDBOX', 'bubblewrap');
}
