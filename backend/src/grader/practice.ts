// SPDX-License-Identifier: BSD-2-Clause
// A student's own run of one scenario, to watch it or to step into its machine.
import * as fs from 'node:fs/promises';
import { join } from 'node:path';
import { KitError } from '../errors.ts';
import { SCENARIO_BEGINS, type Recording } from './boot.ts';
import { bootsOf, builtLab, checksOf, type Boot } from './built-lab.ts';
import type { Build } from './compile.ts';
import { printable } from './excerpt.ts';
import type { GradedCheck } from './grade.ts';
import { HALVES, type HalfName, type Lab } from './manifest.ts';
import { signed } from './questions.ts';
import type { Scenario } from './scenario.ts';
import { secretsFor, type Secrets } from './secrets.ts';
import { sourceIn } from './submission.ts';

/** The same each time, so that the written part can be about "your trace". */
const PRACTICE_NONCE = 'practice';

/** What `lab run --json` prints. */
export interface Practice {
  compiled: boolean;
  /** Its errors or warnings. */
  compiler: string;
  output?: string;
  console?: string;
  checks: GradedCheck[];
  /** The half's checks that other boots decide. */
  others?: string[];
}

const LOG_LINES = 60;

/** The right answers to this student's questions, if the lab asks any. */
export async function answersFor(lab: Lab, student: string): Promise<string | undefined> {
  const { answers } = await checksOf(lab);
  const identity = { lab: lab.id, student, nonce: PRACTICE_NONCE };
  return answers && signed(student, answers(secretsFor(lab.halves.defence, identity).draw));
}

/** The scenario that decides `check`, or else the first of the half. */
export async function chooseScenario(
  lab: Lab,
  folder: string,
  student: string,
  wanted: { half?: HalfName; check?: string },
): Promise<{ half: HalfName; scenario: Boot; secrets: Secrets }> {
  const halves = wanted.half === undefined ? HALVES : [wanted.half];
  for (const half of halves) {
    const text = sourceIn(folder, lab.halves[half].file)?.toString();
    const secrets = secretsFor(
      lab.halves[half],
      { lab: lab.id, student, nonce: PRACTICE_NONCE },
      text,
    );
    for (const scenario of await bootsOf(lab, half, secrets))
      if (wanted.check === undefined || Object.hasOwn(scenario.judges, wanted.check))
        return { half, scenario, secrets };
  }
  const ids = halves.flatMap((half) => lab.halves[half].checks.map(({ id }) => id));
  throw new KitError(`--check ${wanted.check}: no such check. These are: ${ids.join(', ')}.`);
}

/** What the kernel and the firmware printed during the scenario. */
export function consoleOf({ console }: Recording): string {
  const lines = printable(console).trimEnd().split('\n');
  const own = lines.slice(lines.findIndex((line) => line.includes(SCENARIO_BEGINS)) + 1);
  const cut = own.length > LOG_LINES ? [`[cut: ${own.length - LOG_LINES} more lines]`] : [];
  return [...own.slice(0, LOG_LINES), ...cut].join('\n');
}

/** The lab's files, with the student's build in /tmp and the script as /lab/scenario. */
export async function rootForShell(
  lab: Lab,
  { payload }: Build,
  { script }: Scenario,
  scratch: string,
): Promise<string> {
  const root = join(scratch, 'root');
  await fs.cp(builtLab(lab).root, root, { recursive: true });
  await fs.writeFile(join(root, 'lab/scenario'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  if (payload === undefined) return root;
  await fs.cp(payload.path, join(root, 'tmp', payload.name));
  await fs.chmod(join(root, 'tmp', payload.name), 0o755);
  return root;
}
