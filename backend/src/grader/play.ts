// SPDX-License-Identifier: BSD-2-Clause
// Plays one scenario on a student's build, and has the lab judge it.
import type { TraceEvent } from '../../../trace/src/schema.ts';
import { KitError } from '../errors.ts';
import { kit } from '../kit.ts';
import { boot, LIMITS, peerSeed, type BootRequest, type Recording } from './boot.ts';
import type { Boot } from './built-lab.ts';
import type { Build } from './compile.ts';
import { quoted, shortened } from './excerpt.ts';
import { mishapOf } from './mishap.ts';
import {
  fail,
  type Evidence,
  type HardwareEvent,
  type Scenario,
  type Stage,
  type Verdict,
} from './scenario.ts';
import type { Secrets } from './secrets.ts';

export interface Play {
  recording: Recording;
  /** Unless a machine crashed or hung. */
  evidence?: Evidence;
  /** By the id of the check. */
  verdicts: Map<string, Verdict>;
}

function ranAnEnclave({ events }: Recording): boolean {
  return events.some((event) => event.type === 'mode' && event.enclave !== 0);
}

/** A student's code first matters once an enclave runs. A boot that never got there is suspect. */
async function ruleOutKitFault(
  name: string,
  request: BootRequest,
  build: Build,
  recording: Recording,
): Promise<void> {
  const { ending } = recording;
  if (ending.kind === 'failure' && ending.message.startsWith('the emulator failed'))
    throw new KitError(ending.message);
  if (ending.kind === 'timeout')
    throw new KitError(`this host took over ${LIMITS.wallSeconds} s for one boot.`);
  if (ranAnEnclave(recording)) return;
  const control =
    build.half.kind === 'firmware'
      ? await boot({ ...request, firmware: kit().firmware })
      : recording;
  if (ranAnEnclave(control)) return;
  const cause = control.ending.kind === 'failure' ? control.ending.message : control.output;
  throw new KitError(
    `the boot '${name}' runs no enclave, even without the student's code.\n${quoted(shortened(cause))}`,
  );
}

class Mishap extends Error {}

function evidenceOf(
  { events, output, console, peer }: Recording,
  seed: Buffer,
  answers?: string,
): Evidence {
  const own = events.filter((event): event is HardwareEvent => event.source === 'hardware');
  return {
    events: own,
    output,
    console,
    answers,
    seed,
    peer: peer && evidenceOf(peer, peerSeed(seed)),
  };
}

/** Numbers a later boot's events on from those before it. */
function following(earlier: TraceEvent[], events: TraceEvent[]): TraceEvent[] {
  const [count, since] = [earlier.length, earlier.at(-1)?.time ?? 0];
  return count === 0
    ? events
    : events.map((event) => ({ ...event, seq: event.seq + count, time: event.time + since }));
}

export async function play(build: Build, scenario: Boot, secrets: Secrets): Promise<Play> {
  const { name, rootImage, labDevice, before, judges } = scenario;
  const { firmware, payload } = build;
  const recordings: Recording[] = [];
  const whole = (): Recording => ({
    ...(recordings.at(-1) as Recording),
    events: recordings.flatMap(({ events }) => events),
    output: recordings.map(({ output }) => output).join(''),
  });

  async function playStage(stage: Stage, seed: Buffer): Promise<Evidence> {
    const request = { rootImage, labDevice, firmware, payload, scenario: stage, seed };
    const booted = await boot(request);
    await ruleOutKitFault(name, request, build, booted);
    if (booted.peer) await ruleOutKitFault(name, request, build, booted.peer);
    const recording = { ...booted, events: following(whole().events, booted.events) };
    recordings.push(recording);
    const mishap = await mishapOf(recording, build);
    if (mishap !== undefined) throw new Mishap(mishap);
    const beside = recording.peer && (await mishapOf(recording.peer, build));
    if (beside !== undefined) throw new Mishap(`On the second machine: ${beside.split('\n')[0]}`);
    return evidenceOf(recording, seed, build.answers);
  }

  const verdictsBy = (decide: (judge: Scenario['judges'][string]) => Verdict) =>
    new Map(Object.entries(judges).map(([id, judge]) => [id, decide(judge)]));
  try {
    const script = await before?.((stage) =>
      playStage(stage, secrets.seed(`${name} ${recordings.length}`)),
    );
    const evidence = await playStage(
      { ...scenario, script: script ?? scenario.script },
      secrets.seed(name),
    );
    return { recording: whole(), evidence, verdicts: verdictsBy((judge) => judge(evidence)) };
  } catch (error) {
    if (!(error instanceof Mishap)) throw error;
    return {
      recording: whole(),
      verdicts: verdictsBy(() => fail('the machine runs to the end.', error.message)),
    };
  }
}
