// SPDX-License-Identifier: BSD-2-Clause
// Plays one scenario on a student's build, and has the lab judge it.
import { KitError } from '../errors.ts';
import { kit } from '../kit.ts';
import { boot, LIMITS, type BootRequest, type Recording } from './boot.ts';
import type { Boot } from './built-lab.ts';
import type { Build } from './compile.ts';
import { quoted, shortened } from './excerpt.ts';
import { mishapOf } from './mishap.ts';
import { fail, type HardwareEvent, type Verdict } from './scenario.ts';
import type { Secrets } from './secrets.ts';

export interface Play {
  recording: Recording;
  /** By the id of the check. */
  verdicts: Map<string, Verdict>;
}

function ranAnEnclave({ events }: Recording): boolean {
  return events.some((event) => event.type === 'mode' && event.enclave !== 0);
}

/** A student's code first matters once an enclave runs. A boot that never got there is suspect. */
async function ruleOutKitFault(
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
  const { name } = request.scenario;
  throw new KitError(
    `the boot '${name}' runs no enclave, even without the student's code.\n${quoted(shortened(cause))}`,
  );
}

export async function play(build: Build, scenario: Boot, secrets: Secrets): Promise<Play> {
  const seed = secrets.seed(scenario.name);
  const { firmware, payload } = build;
  const request = { rootImage: scenario.rootImage, firmware, payload, scenario, seed };
  const recording = await boot(request);
  await ruleOutKitFault(request, build, recording);

  const mishap = await mishapOf(recording, build);
  const events = recording.events.filter(
    (event): event is HardwareEvent => event.source === 'hardware',
  );
  const verdicts = Object.entries(scenario.judges).map(([id, judge]): [string, Verdict] => [
    id,
    mishap === undefined
      ? judge({
          events,
          output: recording.output,
          console: recording.console,
          answers: build.answers,
          seed,
        })
      : fail('the machine runs to the end.', mishap),
  ]);
  return { recording, verdicts: new Map(verdicts) };
}
