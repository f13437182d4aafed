// SPDX-License-Identifier: BSD-2-Clause
// The same image on the user's gem5. Without one, these are skipped.
import { execFile, execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test, vi } from 'vitest';
import { home } from '../backend/src/kit.ts';
import { findGem5 } from '../backend/src/machine/gem5.ts';
import { desc, scratch } from './support/desc.ts';
import { inGuest, ofType } from './support/guest.ts';

test('without gem5, the option says how to get it', async () => {
  const env = { ...process.env, GEM5: join(scratch(), 'none') };
  await expect(
    promisify(execFile)(home('desc'), ['run', '--machine', 'gem5', '--', 'true'], { env }),
  ).rejects.toMatchObject({ code: 125, stderr: expect.stringContaining('ghcr.io/gem5') });
});

describe.skipIf(findGem5() === undefined)('on gem5', { timeout: 3_600_000 }, () => {
  const run = (options: string[], argv: string[], input = '') =>
    desc(
      ['run', '--machine', 'gem5', '--harts', '1', '--memory', '128M', ...options, '--', ...argv],
      input,
    );

  async function cycles(...options: string[]): Promise<number> {
    const file = join(scratch(), 'stats.json');
    const ran = await run(['--stats', file, ...options], ['echo', 'hello']);
    expect(ran, ran.stderr).toMatchObject({ status: 0, stdout: 'hello\n' });
    return JSON.parse(readFileSync(file, 'utf8')).cycles;
  }

  test('an enclave has its input, output and status', async () => {
    const input = 'a line\n'.repeat(20_000);
    const digest = createHash('sha256').update(input).digest('hex');
    expect((await run([], ['sha256sum'], input)).stdout).toBe(`${digest}  -\n`);
    expect((await run([], ['sh', '-c', 'exit 7'])).status).toBe(7);
  });

  test("root's read is denied on two cores, and the events count cycles", async () => {
    const script = 'desc-run sleep 600 & sleep 0.05; desc-peek $!; kill $!';
    const { stdout, stderr, events, denials } = await inGuest(script, {
      machine: 'gem5',
      harts: 2,
      memory: 128 << 20,
      timeoutSeconds: 3000,
    });
    expect(stdout + stderr).toContain('was refused');
    expect(denials).not.toEqual([]);
    expect(ofType(events, 'machine')).toMatchObject([{ source: 'manager', cycles: 1 }]);
  });

  test("each mode's count of instructions is near QEMU's", async () => {
    const [own, qemu] = [join(scratch(), 'own'), join(scratch(), 'qemu')];
    await run(['--stats', own], ['echo', 'hello']);
    await run(['--stats', qemu, '--machine', 'pmp'], ['echo', 'hello']);
    const [counted, known] = [own, qemu].map((file) => JSON.parse(readFileSync(file, 'utf8')));
    // Linux does more here, as more timer interrupts fall into the run.
    for (const mode of ['user', 'supervisor', 'machine'])
      expect(Math.abs(counted.instructions[mode] / known.instructions[mode] - 1)).toBeLessThan(0.2);
  });

  test("the guest cannot write the host's files", async () => {
    const [root, target] = [scratch(), join(scratch(), 'written')];
    const source = [`-I${home('hardware/include')}`, home('tests/gem5-write.c')];
    execFileSync('riscv64-linux-gnu-gcc', ['-static', '-o', join(root, 'write'), ...source]);
    const attempt = async () => {
      await run(['--native', '--root', root], ['/write', target]);
      return existsSync(target);
    };
    expect(await attempt()).toBe(false);
    vi.stubEnv('DESC_SANDBOX', 'none');
    expect(await attempt().finally(() => vi.unstubAllEnvs())).toBe(true);
  });

  test('cycles repeat exactly, and follow the model', async () => {
    const [usual, again] = await Promise.all([cycles(), cycles()]);
    expect(again).toBe(usual);
    const [encrypted, withoutL2, large, singleCycle] = await Promise.all([
      cycles('--encrypt-memory'),
      cycles('--board', 'default'),
      cycles('--board', 'large'),
      cycles('--cpu', 'single-cycle'),
    ]);
    expect(encrypted).toBeGreaterThan(usual);
    expect(large).toBeLessThan(usual);
    expect([withoutL2, singleCycle]).not.toContain(usual);
  });
});
