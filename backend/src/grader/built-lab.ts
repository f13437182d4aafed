// SPDX-License-Identifier: BSD-2-Clause
// The parts of a lab that are built once for all students, and the boots that its checks ask for.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { KitError } from '../errors.ts';
import { builtBy, packed, provide, requireSources } from '../kit.ts';
import { isHidden, type Check, type HalfName, type Lab } from './manifest.ts';
import type { Scenario, Scenarios } from './scenario.ts';
import type { Secrets } from './secrets.ts';

/** A packed kit brings them built. */
function builtPrivate(lab: Lab, folder: string): string {
  const ready = join(folder, 'built');
  if (packed('kit') && existsSync(ready)) return join(ready, ...readdirSync(ready));
  requireSources('means to build private checks');
  return builtBy('setup/private', folder, lab.folder, provide(`lab-${lab.id}`), provide('kit'));
}

export function builtLab(lab: Lab) {
  const folder = provide(`lab-${lab.id}`);
  return {
    folder,
    private:
      lab.privateBuild ?? (lab.private === undefined ? undefined : builtPrivate(lab, lab.private)),
    root: join(folder, 'root'),
    device: existsSync(join(folder, 'device.so')) ? join(folder, 'device.so') : undefined,
    weakenedFirmware: join(folder, 'weakened.bin'),
    /** To a student's compiler. */
    shown: join(folder, 'shown'),
  };
}

const checksIn = (folder: string): Promise<Partial<Scenarios>> =>
  import(pathToFileURL(join(folder, 'checks.mjs')).href) as Promise<Partial<Scenarios>>;

export const checksOf = (lab: Lab): Promise<Partial<Scenarios>> => checksIn(builtLab(lab).folder);

export interface Boot extends Scenario {
  rootImage: string;
  labDevice?: string;
  hidden: boolean;
}

const idsOf = (checks: Check[]): string[] => checks.map(({ id }) => id);

/** Hidden boots have their own files, seeds and draws, so the others' feedback shows none of them. */
async function bootsIn(folder: string, half: HalfName, secrets: Secrets, hidden: boolean) {
  const prefix = hidden ? 'hidden-' : '';
  const scenarios = (await checksIn(folder))[half]?.(
    (label, limit) => secrets.draw(prefix + label, limit),
    (name) => secrets.seed(prefix + name),
  );
  const rootImage = join(folder, 'root.erofs');
  return (scenarios ?? []).map((each): Boot => ({
    ...each,
    name: prefix + each.name,
    rootImage,
    hidden,
  }));
}

function requireJudges(lab: Lab, half: HalfName, boots: Boot[], checks: Check[]): void {
  const [judged, listed] = [boots.flatMap(({ judges }) => Object.keys(judges)), idsOf(checks)].map(
    (ids) => ids.sort().join(', ') || 'none',
  );
  if (judged !== listed)
    throw new KitError(
      `${lab.id}'s ${half} half lists the checks ${listed}, and judges ${judged}.`,
    );
}

export async function bootsOf(lab: Lab, half: HalfName, secrets: Secrets): Promise<Boot[]> {
  const built = builtLab(lab);
  const { checks } = lab.halves[half];
  const hidden = checks.filter(isHidden);
  const own = (await bootsIn(built.folder, half, secrets, false)).flatMap((boot) => {
    const judges = Object.entries(boot.judges).filter(([id]) => !idsOf(hidden).includes(id));
    return judges.length === 0 ? [] : { ...boot, judges: Object.fromEntries(judges) };
  });
  const added =
    built.private === undefined ? [] : await bootsIn(built.private, half, secrets, true);
  requireJudges(
    lab,
    half,
    own,
    checks.filter((each) => !isHidden(each)),
  );
  requireJudges(lab, half, added, hidden);
  return [...own, ...added].map((boot) => ({ ...boot, labDevice: built.device }));
}
