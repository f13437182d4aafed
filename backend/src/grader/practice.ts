// SPDX-License-Identifier: BSD-2-Clause
// A student's own run of one scenario, to watch it or to step into its machine.
import * as fs from 'node:fs/promises';
import { basename, join } from 'node:path';
import { KitError } from '../errors.ts';
import { SCENARIO_BEGINS, type Recording } from './boot.ts';
import { builtLab, scenariosOf } from './built-lab.ts';
import type { Build } from './compile.ts';
import { printable } from './excerpt.ts';
import type { GradedCheck } from './grade.ts';
import { HALVES, type HalfName, type Lab } from './manifest.ts';
import type { Scenario } from './scenario.ts';
import type { Secrets } from './secrets.ts';

/** The same each time, so that the written part can be about "your trace". */
export const PRACTICE_NONCE = 'practice';

/** What `lab run --json` prints. */
export interface Practice {
  compiled: boolean;
  /** Its errors or warnings. */
  compiler: string;
  output?: string;
  console?: string;
  checks: GradedCheck[];
}

const LOG_LINES = 60;

/** The scenario that decides `check`, or else the first of the half. */
export async function chooseScenario(
  lab: Lab,
  secrets: Secrets,
  wanted: { half?: HalfName; check?: string },
): Promise<{ half: HalfName; scenario: Scenario }> {
  const halves = wanted.half === undefined ? HALVES : [wanted.half];
  for (const half of halves)
    for (const scenario of await scenariosOf(lab, half, secrets.draw))
      if (wanted.check === undefined || Object.hasOwn(scenario.judges, wanted.check))
        return { half, scenario };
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

/** The lab's files, with the student's module in /tmp and the script as /lab/scenario. */
export async function rootForShell(
  lab: Lab,
  { module, work }: Build,
  { script }: Scenario,
): Promise<string> {
  const root = join(work, 'root');
  await fs.cp(builtLab(lab).root, root, { recursive: true });
  await fs.writeFile(join(root, 'lab/scenario'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  if (module !== undefined) await fs.cp(module, join(root, 'tmp', basename(module)));
  return root;
}
