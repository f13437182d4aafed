// SPDX-License-Identifier: BSD-2-Clause
// Runs a scenario on a student's build, within limits, and records what happened.
import { createHash } from 'node:crypto';
import { open, readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { TraceEvent } from '../../../trace/src/schema.ts';
import { Machine } from '../machine/machine.ts';
import { MIB, type Ending } from '../machine/spec.ts';
import { withScratch } from '../scratch.ts';
import type { Build } from './compile.ts';
import { readExcerpt } from './excerpt.ts';
import type { Stage } from './scenario.ts';

/** Less memory boots sooner. */
export const boardFor = ({ harts = 1, coins, deviceKey, settings }: Stage) => ({
  harts,
  coins,
  deviceKey,
  settings,
  memory: 128 * MIB,
});

/** LAB_SHARED_SIZE of lab-device.h. */
const SHARED_SIZE = MIB;

export const LIMITS = {
  /** Both are about five times what a solution needs. */
  instructions: 500_000_000,
  events: 150_000,
  /** Judges read all this, so that a student's debugging does not push the answer out. */
  output: 4 * MIB,
  /** Past this the machine is stopped, as each byte costs the host two system calls. */
  console: MIB,
  /** The guest's limits come first, unless the host is at fault. */
  wallSeconds: 240,
};

/** For a loop with interrupts off, which the watchdog cannot end. A boot takes less than this. */
const BOOT_INSTRUCTIONS = 100_000_000;

/** In the kernel's log, this parts the boot's messages from the scenario's. */
export const SCENARIO_BEGINS = 'lab: the scenario begins';

export interface BootRequest {
  rootImage: string;
  firmware: string;
  payload?: Build['payload'];
  labDevice?: string;
  scenario: Stage;
  seed: Buffer;
}

export interface Recording {
  events: TraceEvent[];
  output: string;
  console: string;
  ending: Ending;
  /** The limit for which we stopped the machine. */
  exceeded?: 'events' | 'console';
  peer?: Recording;
}

function guestScript({ payload, scenario }: BootRequest): string {
  const { script, afterReset } = scenario;
  return [
    'exec 2>&1',
    // By standard input, so that all students share one cached image of the root.
    payload === undefined ? '' : `cat >/tmp/${payload.name}; chmod +x /tmp/*`,
    'echo 1 >/proc/sys/kernel/panic_on_oops',
    'echo 8 >/proc/sys/kernel/printk',
    `insmod /lab/watchdog.ko instructions=${LIMITS.instructions} || exit`,
    `echo '${SCENARIO_BEGINS}' >/dev/kmsg`,
    afterReset === undefined
      ? script
      : `read -r boot; if [ $boot = 1 ]; then\n${script}\nreboot -f; fi\n${afterReset}`,
  ].join('\n');
}

async function start(
  scratch: string,
  request: BootRequest,
  shared?: number,
): Promise<[Machine, Promise<Recording>]> {
  const reboots = request.scenario.afterReset !== undefined;
  const input = request.payload === undefined ? '1\n2\n' : await readFile(request.payload.path);
  const machine = await Machine.boot({
    ...boardFor(request.scenario),
    reboots,
    job: { kind: 'native', argv: ['/bin/sh', '-c', guestScript(request)] },
    rootImage: request.rootImage,
    firmware: request.firmware,
    labDevice: request.labDevice,
    shared,
    seed: request.seed,
    trace: true,
    deterministic: true,
    sandboxIn: scratch,
    instructionLimit: (reboots ? 2 : 1) * (BOOT_INSTRUCTIONS + LIMITS.instructions),
    bootSeconds: Infinity,
    timeoutSeconds: LIMITS.wallSeconds,
  });
  if (reboots) machine.resendJob();
  machine.stdin.end(input);
  machine.stderr.resume();
  return [machine, recordingOf(machine)];
}

async function recordingOf(machine: Machine): Promise<Recording> {
  const events: TraceEvent[] = [];
  let exceeded: Recording['exceeded'];
  const stopFor = (limit: Recording['exceeded']): void => {
    exceeded ??= limit;
    void machine.stop();
  };
  const printed: Buffer[] = [];
  let size = 0;
  machine.serial.on('data', (bytes: Buffer) => {
    if ((size += bytes.length) > LIMITS.console) stopFor('console');
    else printed.push(bytes);
  });
  const record = async (): Promise<void> => {
    for await (const batch of machine.events()) {
      events.push(...batch.slice(0, LIMITS.events - events.length));
      if (events.length === LIMITS.events) stopFor('events');
    }
  };

  const [output, ending] = await Promise.all([
    readExcerpt(machine.stdout, LIMITS.output),
    machine.ended,
    record(),
  ]);
  return { events, output, console: Buffer.concat(printed).toString(), ending, exceeded };
}

/** The Manager's entropy on a second machine. */
export const peerSeed = (seed: Buffer): Buffer =>
  createHash('sha256').update(seed).update('peer').digest();

async function bootIn(scratch: string, request: BootRequest): Promise<Recording> {
  const { peer } = request.scenario;
  if (peer === undefined) return (await start(scratch, request))[1];
  const shared = await open(join(scratch, 'shared'), 'w+');
  try {
    await shared.writeFile(Buffer.alloc(SHARED_SIZE));
    const [[first, own], [second, other]] = await Promise.all([
      start(scratch, request, shared.fd),
      start(scratch, { ...request, scenario: peer, seed: peerSeed(request.seed) }, shared.fd),
    ]);
    first.join(second);
    const both = await Promise.all([own, other]);
    return { ...both[0], peer: both[1] };
  } finally {
    await shared.close();
  }
}

/** More machines than cores would only take more memory. */
export const machines = pLimit(availableParallelism());

export const boot = (request: BootRequest): Promise<Recording> =>
  machines(() => withScratch((scratch) => bootIn(scratch, request)));
