// SPDX-License-Identifier: BSD-2-Clause
// Runs a script in a machine that has the test programs under /test.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { home, provide } from '../../backend/src/kit.ts';
import { Machine } from '../../backend/src/machine/machine.ts';
import type { MachineSpec } from '../../backend/src/machine/spec.ts';
import type { EventOf, TraceEvent } from '../../trace/src/schema.ts';

export const fixture = (...path: string[]) => join(provide('fixtures'), ...path);

/** A tree of Debian's packages, with the programs of tests/debian under /test. */
export const debian = () => join(provide('debian'), 'root');

export const defences = () =>
  execFileSync(home('firmware/weaken'), { encoding: 'utf8' }).trim().split('\n');

export const weakened = (defence: string) => join(provide('weakened'), defence, 'firmware.bin');

/** Both run on QEMU. */
export const MACHINES = ['epmp', 'pmp'] as const;

export function ofType<Type extends TraceEvent['type']>(events: TraceEvent[], type: Type) {
  return events.filter((event): event is EventOf<Type> => event.type === type);
}

export async function inGuest(
  script: string,
  spec: Partial<MachineSpec> = {},
  stopOnce?: (events: TraceEvent[]) => boolean,
) {
  const machine = await Machine.boot({
    job: { kind: 'native', argv: ['/bin/sh', '-c', script] },
    root: fixture('root'),
    trace: true,
    timeoutSeconds: 240,
    ...spec,
  });
  const events: TraceEvent[] = [];
  const read = async () => {
    for await (const batch of machine.events()) {
      events.push(...batch);
      if (stopOnce?.(events)) void machine.stop();
    }
  };
  const [stdout, stderr, ending] = await Promise.all([
    text(machine.stdout),
    text(machine.stderr),
    machine.ended,
    spec.trace !== false && read(),
  ]);
  return {
    stdout,
    stderr,
    ending,
    events,
    console: machine.console,
    denials: ofType(events, 'deny'),
  };
}

export type Run = Awaited<ReturnType<typeof inGuest>>;
