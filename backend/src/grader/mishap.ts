// SPDX-License-Identifier: BSD-2-Clause
// Explains a boot that crashed or hung, down to the student's source line where it can.
import type { TraceEvent } from '../../../trace/src/schema.ts';
import { LIMITS, type Recording } from './boot.ts';
import { ELF, type Build } from './compile.ts';
import { printable } from './excerpt.ts';
import { runTool } from './tool.ts';

const FIRMWARE_BASE = 0x8000_0000n;
/** Linux's timer may interrupt a loop of misses, so it is known by the most of these. */
const LAST_MISSES = 100;
const LAST_EVENTS = 3;

/** Places in the student's build that the console's crash report names, the nearest first. */
function crashSites({ half }: Build, console: string): string[] {
  if (half.kind === 'program' || half.kind === 'answers') return [];
  if (half.kind === 'module')
    return [...console.matchAll(/([\w.]+\+0x[0-9a-f]+)\/0x[0-9a-f]+ \[(?!watchdog)/g)].map(
      ([, site]) => site ?? '',
    );
  return [...console.matchAll(/\b(?:mepc|pc|ra)=(0x[0-9a-f]+)/g)].map(
    ([, address]) => `0x${BigInt.asUintN(64, BigInt(address ?? 0) - FIRMWARE_BASE).toString(16)}`,
  );
}

async function sourceLine(
  build: Build,
  { ending, console }: Recording,
): Promise<string | undefined> {
  const report = (ending.kind === 'failure' ? ending.message : '') + console;
  const sites = crashSites(build, report).slice(0, 16);
  if (sites.length === 0 || build.sandbox === undefined) return undefined;
  const script = `riscv64-linux-gnu-addr2line --inlines --basenames -e ${ELF} "$@"`;
  const { output } = await runTool(build.sandbox, script, sites);
  return new RegExp(`^${build.half.file}:\\d+`, 'm').exec(output)?.[0];
}

function endlessRetry(events: TraceEvent[]): string | undefined {
  const misses = events.filter((event) => event.type === 'miss');
  const last = misses.at(-1);
  const same = (miss: (typeof misses)[number]): boolean =>
    miss.pc === last?.pc && miss.address === last.address;
  if (last === undefined || misses.slice(-LAST_MISSES).filter(same).length < LAST_MISSES)
    return undefined;
  return (
    `The ${last.access} at ${last.address}, which led to physical ${last.pa}, was retried for ever ` +
    `(from seq ${misses.find(same)?.seq}): the Manager let it go on, with an entry that does not allow it.`
  );
}

function whatHappened({ ending, exceeded, events, console }: Recording): string | undefined {
  if (exceeded === 'events')
    return endlessRetry(events) ?? `The machine was stopped after ${LIMITS.events} events.`;
  if (exceeded === 'console')
    return `The machine was stopped once it had printed ${LIMITS.console / 1024} KiB on its console.`;
  if (ending.kind !== 'failure') return undefined;
  const [message = ''] = printable(ending.message).split(' Its console');
  const reason = /lab stopped: (.*)/.exec(console)?.[1];
  if (reason !== undefined) return `The lab stopped it: ${printable(reason).slice(0, 200)}.`;
  if (console.includes('lab watchdog:'))
    return `The guest hung: it had not finished after the time of ${LIMITS.instructions / 1e6} million instructions.`;
  const oops = /(Unable to handle kernel|Oops - |kernel BUG).*/.exec(console)?.[0];
  if (oops !== undefined) return `The kernel crashed: ${printable(oops).slice(0, 200)}.`;
  return message.charAt(0).toUpperCase() + message.slice(1, 200);
}

function lastEvents(events: TraceEvent[]): string[] {
  const lines = events.flatMap((event) => {
    if (event.type === 'mode')
      return `seq ${event.seq}: mode ${event.from} to ${event.to}, ${event.cause}, at pc ${event.pc}`;
    if (event.type === 'deny' || event.type === 'miss')
      return `seq ${event.seq}: ${event.type}, ${event.access} at ${event.address}, ${event.reason}`;
    return [];
  });
  return lines.slice(-LAST_EVENTS).map((line) => `  ${line}`);
}

/** Returns undefined for a boot that ran to its end. */
export async function mishapOf(recording: Recording, build: Build): Promise<string | undefined> {
  const happened = whatHappened(recording);
  if (happened === undefined) return undefined;
  const line = await sourceLine(build, recording);
  return [
    line === undefined ? happened : `${happened} It was at ${line}.`,
    'The last events:',
    ...lastEvents(recording.events.slice(-1000)),
  ].join('\n');
}
