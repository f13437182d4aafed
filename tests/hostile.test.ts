// SPDX-License-Identifier: BSD-2-Clause
// Every attack fails on the real Manager, and gets through one that lacks just that defence.
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { Machine } from '../backend/src/machine/machine.ts';
import { SCRIPT } from '../backend/src/machine/spec.ts';
import { ATTACKS, CANARY, withModule, type Attack } from './support/attacks.ts';
import { MEASURED_ATTACKS } from './support/measured-attacks.ts';
import { defences, fixture, inGuest, MACHINES, weakened, type Run } from './support/guest.ts';

function check(run: Run, expectation: Attack['stopped']) {
  const context = run.stderr + JSON.stringify(run.ending);
  if (expectation instanceof RegExp) expect(run.stdout, context).toMatch(expectation);
  else expectation(run);
}

const ALL_ATTACKS = [...ATTACKS, ...MEASURED_ATTACKS];

describe.each(MACHINES.flatMap((machine) => ALL_ATTACKS.map((attack) => ({ ...attack, machine }))))(
  '$machine: $title',
  ({ machine, defence, script, spec: own, stopped, getsThrough, getsThroughOnce }) => {
    // So the host's load decides no race. random-kernel.test.ts attacks on parallel harts.
    const spec = { ...own, machine, deterministic: true };
    test('is stopped', async () => {
      const run = await inGuest(script, spec);
      check(run, stopped);
      expect(run.stdout).not.toContain(CANARY);
      expect(getsThroughOnce?.(run.events) ?? false).toBe(false);
      expect(run.ending.kind).toBe('exit');
    });

    if (defence === undefined) return;
    test(`gets through without ${defence}`, async () => {
      const run = await inGuest(script, { ...spec, firmware: weakened(defence) }, getsThroughOnce);
      if (getsThrough) check(run, getsThrough);
      else expect(getsThroughOnce?.(run.events)).toBe(true);
    });
  },
);

describe.each(MACHINES)('%s: harvest what was left by a reboot', (kind) => {
  async function harvest(firmware?: string) {
    const machine = await Machine.boot({
      job: SCRIPT,
      machine: kind,
      root: fixture('root'),
      firmware,
      reboots: true,
    });
    let output = '';
    machine.stdout.on('data', (bytes) => (output += bytes));
    const waitFor = async (pattern: RegExp) => {
      while (!pattern.test(output)) await once(machine.stdout, 'data');
      return pattern.exec(output)?.[0];
    };

    const keep = 'desc-run /test/victim keep_and_tell & cat /tmp/arrived';
    machine.stdin.write(`${withModule('before-reboot', keep)}; reboot -f\n`);
    const where = await waitFor(/secret_pa=\w+(?=\n)/);
    machine.resendJob();
    while (machine.console.split('Linux version').length < 3)
      await new Promise((resolve) => setTimeout(resolve, 50));
    machine.stdin.end(withModule(`after-reboot ${where}`, 'desc-run /test/victim print_fresh'));
    await machine.ended;
    return output;
  }

  test('is stopped', async () => {
    expect(await harvest()).toMatch(/fresh 0\nstatus 0\ngrant: accepted/);
  });

  test('gets through without G8-scrub-at-boot', async () => {
    expect(await harvest(weakened('G8-scrub-at-boot'))).toContain(`fresh ${CANARY}`);
  });
});

test.each(MACHINES)(
  '%s: a reset in the middle of an enclave leaves no hart inside',
  async (kind) => {
    const machine = await Machine.boot({
      job: SCRIPT,
      machine: kind,
      root: fixture('root'),
      reboots: true,
    });
    const output = text(machine.stdout);
    machine.stdin.write(`mkfifo /tmp/spinning
    taskset 2 desc-run sh -c ': >/tmp/spinning; while :; do :; done' & cat /tmp/spinning
    sleep 0.3; taskset 1 insmod /test/hostile.ko attack=reset-at-once\n`);
    await expect.poll(() => machine.console.split('Linux version').length).toBe(3);
    machine.resendJob();
    machine.stdin.end(
      withModule('stale-window', 'taskset 1 desc-run /test/victim share_then_keep'),
    );
    expect(await output).toMatch(/(afterwards: denied\n){2}$/);
  },
);

test('a deterministic run stays so across a reset, with another hart busy', async () => {
  async function countsAfterReset() {
    const machine = await Machine.boot({
      job: { kind: 'native', argv: ['/bin/sh', '-c', 'read -r line; eval "$line"'] },
      root: fixture('root'),
      deterministic: true,
      reboots: true,
    });
    machine.resendJob();
    machine.stdin.end(`yes >/dev/null & insmod /test/hostile.ko attack=reset-at-once
      cat /proc/desc-meter\n`);
    return text(machine.stdout);
  }
  const counts = await Promise.all([1, 2, 3].map(countsAfterReset));
  expect(counts[0]).toMatch(/^\d+ \d+ \d+/);
  expect(new Set(counts).size).toBe(1);
});

test('every defence in the firmware has an attack', () => {
  const attacked = ['G8-scrub-at-boot', ...ALL_ATTACKS.flatMap(({ defence }) => defence ?? [])];
  expect(new Set(attacked)).toEqual(new Set(defences()));
});
