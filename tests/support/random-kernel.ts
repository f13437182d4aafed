// SPDX-License-Identifier: BSD-2-Clause
// Runs the random hostile kernel of tests/guest/hostile against a firmware, until it finds a hole.
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { measure } from '../../backend/src/attestation/measure.ts';
import { Machine } from '../../backend/src/machine/machine.ts';
import type { MachineSpec } from '../../backend/src/machine/spec.ts';
import { fixture } from './guest.ts';

/** Then the machine resets with victims still in it. The driver has lost some pages by then, too. */
const ACTIONS_IN_A_BOOT = 20_000;
/** Victims come and go many times a second, so this much silence is a hang. */
const SILENT_SECONDS = 20;

const SCRIPT = `read seed; echo 0 >/proc/sys/kernel/randomize_va_space
  insmod /test/hostile.ko attack=random seed=$seed && /test/restless ${ACTIONS_IN_A_BOOT} </dev/null 2>/dev/null && reboot -f`;

export interface Outcome {
  actions: number;
  victims: number;
  /** The victims that lived to their last check. */
  finished: number;
  finding?: string;
}

let prepared: Promise<string> | undefined;

async function prepareRoot(): Promise<string> {
  const root = fs.mkdtempSync(join(tmpdir(), 'desc-random-'));
  process.on('exit', () => fs.rmSync(root, { recursive: true, force: true }));
  for (const name of ['hostile.ko', 'restless', 'measured', 'listed'])
    fs.cpSync(fixture('root/test', name), join(root, 'test', name), { preserveTimestamps: true });
  const argv = ['/test/measured', 'victim'];
  fs.writeFileSync(join(root, 'manifest'), await measure({ root, argv, with: ['/test/listed'] }));
  return root;
}

function findingIn(console: string): string | undefined {
  return console.includes('CANARY!!')
    ? 'a canary on the console'
    : /\d\] finding: (.*\w)\r?\n/.exec(console)?.[1];
}

/** Boots again and again, until there is a finding or the kernel has acted that often. */
export async function attackAtRandom(
  seed: number,
  leastActions: number,
  spec: Partial<MachineSpec> = {},
): Promise<Outcome> {
  const machine = await Machine.boot({
    job: { kind: 'native', argv: ['/bin/sh', '-c', SCRIPT] },
    root: await (prepared ??= prepareRoot()),
    deterministic: true,
    reboots: true,
    ...spec,
  });
  let bootSeed = seed * 1000;
  const sendSeed = () => machine.stdin.write(`${++bootSeed}\n`);
  sendSeed();

  const outcome: Outcome = { actions: 0, victims: 0, finished: 0 };
  let heard = Date.now();
  const watch = setInterval(() => {
    const hung = Date.now() - heard > SILENT_SECONDS * 1000;
    const crashed = /Kernel panic.*|Oops.*/.exec(machine.console)?.[0];
    outcome.finding ??= findingIn(machine.console) ?? crashed ?? (hung ? 'a hang' : undefined);
    if (outcome.finding !== undefined) void machine.stop();
  }, 20);
  for await (const line of createInterface(machine.stdout)) {
    const [actions, victims = 0, finished = 0] = line.match(/\d+/g)?.map(Number) ?? [];
    heard = Date.now();
    if (actions === undefined) continue;
    outcome.actions += actions;
    outcome.victims += victims;
    outcome.finished += finished;
    if (outcome.actions >= leastActions) void machine.stop();
    else {
      machine.resendJob();
      sendSeed();
    }
  }
  const ending = await machine.ended;
  clearInterval(watch);
  outcome.finding ??= findingIn(machine.console);
  if (ending.kind === 'failure') outcome.finding ??= ending.message;
  if (outcome.actions < leastActions && outcome.finding === undefined)
    throw new Error(`The run ended early.\n${machine.console}`);
  return outcome;
}
