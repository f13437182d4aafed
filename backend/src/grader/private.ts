// SPDX-License-Identifier: BSD-2-Clause
// A course's private checks, which are added to a lab's own, or take the place of those of their id.
import * as fs from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { causeOf, KitError } from '../errors.ts';
import { readText } from '../text-file.ts';
import { check, HALVES, listLabs, type Check, type Lab } from './manifest.ts';

const hidden = z.array(check.extend({ hint: z.string().min(1) })).default([]);
const manifest = z.strictObject({
  format: z.literal(1, 'this kit reads private checks of format 1'),
  attack: hidden,
  defence: hidden,
});

function merged(own: Check[], added: Check[]): Check[] {
  return [...new Map([...own, ...added].map((each) => [each.id, each])).values()];
}

function withChecksOf(lab: Lab, folder: string): Lab {
  const added = manifest.parse(JSON.parse(readText(join(folder, 'checks.json'), 1)));
  const [attack, defence] = [lab.halves.attack, lab.halves.defence];
  const halves = {
    attack: { ...attack, checks: merged(attack.checks, added.attack) },
    defence: { ...defence, checks: merged(defence.checks, added.defence) },
  };
  const ids = HALVES.flatMap((half) => halves[half].checks.map(({ id }) => id));
  if (new Set(ids).size < ids.length) throw new Error('both halves have a check of one id');
  return { ...lab, halves, private: folder };
}

/** `root` has a folder for each lab that has private checks. */
export function withPrivate(lab: Lab, root: string | undefined): Lab {
  if (root === undefined) return lab;
  const folder = resolve(root, lab.id);
  try {
    // A misspelt name would leave its checks out, and nobody would know.
    const known = listLabs().map(({ id }) => id);
    for (const entry of fs.readdirSync(root, { withFileTypes: true })) {
      if (entry.name === 'checks.json') throw new Error('give the folder above this one');
      if (entry.isDirectory() && !entry.name.startsWith('.') && !known.includes(entry.name))
        throw new Error(`it has a folder ${entry.name}, and there is no such lab`);
    }
    return fs.existsSync(folder) ? withChecksOf(lab, folder) : lab;
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : causeOf(error);
    throw new KitError(`the private checks of ${lab.id} in ${root}: ${cause}.`);
  }
}
