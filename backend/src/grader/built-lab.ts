// SPDX-License-Identifier: BSD-2-Clause
// Where the parts of a lab are that labs/common/lab.mk builds once for all students.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { KitError } from '../errors.ts';
import { provide } from '../kit.ts';
import type { HalfName, Lab } from './manifest.ts';
import type { Scenario, Scenarios } from './scenario.ts';
import type { Secrets } from './secrets.ts';

export function builtLab(lab: Lab) {
  const folder = provide(`lab-${lab.id}`);
  return {
    root: join(folder, 'root'),
    rootImage: join(folder, 'root.erofs'),
    weakenedFirmware: join(folder, 'weakened.bin'),
    /** To a student's compiler. */
    shown: join(folder, 'shown'),
    checks: join(folder, 'checks.mjs'),
  };
}

export const checksOf = (lab: Lab): Promise<Scenarios> =>
  import(pathToFileURL(builtLab(lab).checks).href) as Promise<Scenarios>;

export async function scenariosOf(lab: Lab, half: HalfName, { draw, seed }: Secrets): Promise<Scenario[]> {
  const scenarios = (await checksOf(lab))[half](draw, seed);
  const judged = scenarios
    .flatMap(({ judges }) => Object.keys(judges))
    .sort()
    .join(', ');
  const listed = lab.halves[half].checks
    .map(({ id }) => id)
    .sort()
    .join(', ');
  if (judged !== listed)
    throw new KitError(
      `${lab.id}'s ${half} half lists the checks ${listed}, and judges ${judged}.`,
    );
  return scenarios;
}
