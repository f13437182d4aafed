// SPDX-License-Identifier: BSD-2-Clause
// Runs ./desc as a user would.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, symlinkSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { afterAll } from 'vitest';
import { home } from '../../backend/src/kit.ts';
import type { TraceEvent } from '../../trace/src/schema.ts';
import { copyCheckoutTo } from './checkout.ts';

const scratchRoot = mkdtempSync(join(tmpdir(), 'desc-test-'));
afterAll(() => rm(scratchRoot, { recursive: true, force: true }));

/** A new, empty folder that goes away after this file's tests. */
export const scratch = () => mkdtempSync(join(scratchRoot, 'case-'));

/** With the checkout's own npm packages. */
export function copyOfCheckout(): string {
  const copy = copyCheckoutTo(scratch());
  symlinkSync(home('node_modules'), join(copy, 'node_modules'));
  return copy;
}

export async function desc(args: string[], input: string | Buffer = '') {
  const child = spawn(home('desc'), args);
  child.stdin.on('error', () => undefined).end(input);
  const [bytes, stderr, [status]] = await Promise.all([
    buffer(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { status: status as number, bytes, stdout: bytes.toString(), stderr };
}

export function readTrace(file: string): TraceEvent[] {
  const lines = readFileSync(file, 'utf8').trimEnd().split('\n');
  return lines.map((line) => JSON.parse(line));
}
