// SPDX-License-Identifier: BSD-2-Clause
// A boot on a host that is too busy to run every hart.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { kit } from '../backend/src/kit.ts';
import { shareOfCore } from '../backend/src/machine/host-load.ts';
import { Machine } from '../backend/src/machine/machine.ts';
import { scratch } from './support/desc.ts';
import { PATIENTLY } from './support/patience.ts';

test('a hart that is two seconds late still joins', async () => {
  const gdbSocket = join(scratch(), 'gdb');
  const machine = await Machine.boot({
    job: { kind: 'native', argv: ['/bin/nproc'] },
    trace: true,
    gdbSocket,
    bootSeconds: Infinity,
  });
  machine.runUntil('now');
  const finished = Promise.all([text(machine.stdout), text(machine.trace())]);
  await vi.waitUntil(() => existsSync(gdbSocket), PATIENTLY);

  const commands = [
    `target remote ${gdbSocket}`,
    'hbreak smp_callin',
    'continue',
    'delete',
    // Only the other hart runs, and the clock with it.
    'eval "thread %d", 3 - $_thread',
    'set scheduler-locking on',
    'shell (sleep 2; kill -INT $PPID) &',
    'continue',
    'detach',
  ];
  const options = ['-batch', kit().kernelSymbols, ...commands.flatMap((line) => ['-ex', line])];
  await once(spawn('gdb-multiarch', options, { stdio: 'ignore' }), 'exit');
  expect((await finished)[0], machine.console).toBe('2\n');
});

test("with four threads for each core, a second counts for a quarter of a boot's time", async () => {
  const spinners = Array.from({ length: 4 * availableParallelism() }, () =>
    spawn('nice', ['-n', '19', 'sh', '-c', 'while :; do :; done']),
  );
  onTestFinished(() => spinners.forEach((spinner) => spinner.kill()));
  await expect.poll(shareOfCore).toBeLessThanOrEqual(1 / 4);
  expect(shareOfCore()).toBeGreaterThan(0);

  const firmware = join(scratch(), 'jump-to-itself');
  writeFileSync(firmware, Buffer.from([0x6f, 0, 0, 0]));
  const job = { kind: 'native', argv: ['/bin/true'] };
  const { ended } = await Machine.boot({ job, firmware, bootSeconds: 1 });
  // Timers fire in order, so a slow host cannot change which comes first.
  expect(await Promise.race([ended, sleep(2500, 'still booting')])).toBe('still booting');
  expect(await ended).toMatchObject({ message: expect.stringContaining('did not boot') });
});
