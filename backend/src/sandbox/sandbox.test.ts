// SPDX-License-Identifier: BSD-2-Clause
// A program that tries each way out, as a compiler or an emulator would that a student had taken over.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { scratch } from '../../../tests/support/desc.ts';
import { breakBubblewrap, folderWith, graded, started, WAYS } from '../../../tests/support/lab.ts';
import { home } from '../kit.ts';

const program = join(scratch(), 'try');
execFileSync('gcc', ['-Wall', '-Werror', '-static', '-o', program, home('tests/confined.c')]);
fs.chmodSync(program, 0o755);

// Each fresh copy of the modules listens for the exit.
process.setMaxListeners(0);
afterEach(() => vi.unstubAllEnvs());

async function attempt(way: string, ...args: string[]) {
  vi.stubEnv('DESC_SANDBOX', way);
  vi.resetModules();
  const { openSandbox } = await import('./sandbox.ts');
  const given = folderWith({ note: 'given' });
  execFileSync('chmod', ['-R', 'go+rX', given]);
  const sandbox = await openSandbox(scratch(), { shown: { try: program, given } });
  const limits = { cpuSeconds: 1, memory: 2 ** 28, fileSize: 1000, mayFork: false };
  const child = sandbox.spawn(['./try', ...args], limits, {});
  const [said] = await Promise.all([text(child.stdout as never), once(child, 'close')]);
  return said || 'ended';
}

describe.each(WAYS)('%s', (way) => {
  test('it reads what it is shown, and writes its own folder', async () => {
    expect(await attempt(way, 'read', 'given/note')).toBe('done');
    expect(await attempt(way, 'write', 'mine')).toBe('done');
  });

  test("it reaches none of the host's files", async () => {
    const key = join(folderWith({ key: 'secret' }), 'key');
    for (const path of [key, home('firmware/manager/binding.c'), `/proc/${process.pid}/environ`])
      expect(await attempt(way, 'read', path)).toBe('refused');
    for (const path of [key, 'given/note', `${key}.new`])
      expect(await attempt(way, 'write', path)).toBe('refused');
    for (const deed of ['chmod', 'truncate', 'symlink'])
      expect(await attempt(way, deed, key)).toBe('refused');
    expect(fs.readFileSync(key, 'utf8')).toBe('secret');
  });

  test('it makes no socket or process, and signals no other', async () => {
    const bystander = spawn('sleep', ['100']);
    for (const deed of ['socket', 'fork', 'signal'])
      expect(await attempt(way, deed, String(bystander.pid))).toBe('refused');
    bystander.kill();
  });

  test('its time, memory and files are limited', async () => {
    expect(await attempt(way, 'spin', '')).toBe('ended');
    expect(await attempt(way, 'allocate', '')).toBe('refused');
    expect(await attempt(way, 'fill', 'large')).toBe('ended');
  });

  test("each kind of half, and a lab's own device, is graded in it", async () => {
    vi.stubEnv('DESC_SANDBOX', way);
    for (const lab of ['stale-memory', 'controlled-channel', 'disaggregated'])
      expect((await graded(lab, await started(lab, '--solution'))).score).toBe(100);
  });
});

test('the attempts do get through where nothing stops them', async () => {
  const key = join(folderWith({ key: 'secret' }), 'key');
  expect(await attempt('none', 'read', key)).toBe('done');
  for (const deed of ['write', 'chmod', 'truncate', 'socket', 'fork', 'allocate'])
    expect(execFileSync(program, [deed, key]).toString()).toBe('done');
});

test('without bubblewrap, the next sandbox is used', async () => {
  breakBubblewrap();
  vi.resetModules();
  expect(await (await import('./sandbox.ts')).sandboxInUse()).toBe('landlock');
});
