// SPDX-License-Identifier: BSD-2-Clause
// Measures the figures of docs/performance.md, and exits 1 if one misses its target.
import { kit } from '../backend/src/kit.ts';
import { lineOf, misses, type Group } from './figure.ts';
import { wholeClass } from './groups/class.ts';
import { effects } from './groups/effects.ts';
import { scaling, slowdown } from './groups/gem5.ts';
import { gradebook } from './groups/gradebook.ts';
import { grading } from './groups/grading.ts';
import { hosting } from './groups/hosting.ts';
import { manager } from './groups/manager.ts';
import { page } from './groups/page.ts';
import { platforms } from './groups/platforms.ts';
import { hostTime, overhead } from './groups/programs.ts';
import { randomKernel } from './groups/random-kernel.ts';
import { setUp, waits } from './groups/waits.ts';

const GROUPS = new Map<string, Group>([
  ['waits', waits],
  ['grading', grading],
  ['effects', effects],
  ['class', wholeClass],
  ['hosting', hosting],
  ['gradebook', gradebook],
  ['platforms', platforms],
  ['page', page],
  ['manager', manager],
  ['overhead', overhead],
  ['host-time', hostTime],
  ['gem5-slowdown', slowdown],
  ['gem5-scaling', scaling],
  ['random-kernel', randomKernel],
  ['set-up', setUp],
]);

async function measure(names: string[]): Promise<void> {
  kit();
  for (const [name, group] of GROUPS) {
    if (names.length > 0 && !names.includes(name)) continue;
    console.log(name);
    for await (const figure of group()) {
      console.log(lineOf(figure));
      if (misses(figure)) process.exitCode = 1;
    }
  }
}

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !GROUPS.has(name));
if (unknown === undefined) await measure(asked);
else if (unknown === 'list') console.log([...GROUPS.keys()].join('\n'));
else {
  console.error(
    `desc: there is no group '${unknown}'. These are: ${[...GROUPS.keys()].join(', ')}.`,
  );
  process.exitCode = 2;
}
