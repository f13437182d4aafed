// SPDX-License-Identifier: BSD-2-Clause
// How long a student waits.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { copyCheckoutTo } from '../../tests/support/checkout.ts';
import { scratch, serve, timed, usualSeconds, type Timed } from '../command.ts';
import type { Figure } from '../figure.ts';

async function servePage(): Promise<{ seconds: number }> {
  const started = performance.now();
  const { address, stop } = await serve();
  const response = await fetch(address);
  await response.text();
  const seconds = (performance.now() - started) / 1000;
  await stop();
  if (!response.ok) throw new Error(`The page answered ${response.status}.`);
  return { seconds };
}

function changeFirmwareAndRun(copy: string): Promise<Timed> {
  fs.appendFileSync(join(copy, 'firmware/manager/window.c'), `/* ${Math.random()} */\n`);
  return timed(['run', '--', '/bin/true'], {}, join(copy, 'desc'));
}

export async function* waits(): AsyncGenerator<Figure> {
  const copy = copyCheckoutTo(scratch());
  const measures: [string, () => Promise<{ seconds: number }>, number][] = [
    ['./desc run -- /bin/true', () => timed(['run', '--', '/bin/true']), 1.5],
    ['./desc up, until the page is served', servePage, 3],
    ['A one-line firmware change, until it has run', () => changeFirmwareAndRun(copy), 3],
  ];
  for (const [name, measure, most] of measures)
    yield { name, value: await usualSeconds(measure), unit: 's', most };
}

/** Debian's own packages stay installed, so their few seconds are not in it. */
export async function* setUp(): AsyncGenerator<Figure> {
  const env = { ...process.env, DESC_CACHE: scratch(), npm_config_cache: scratch() };
  const { seconds } = await timed(['build'], { env }, join(copyCheckoutTo(scratch()), 'desc'));
  yield {
    name: './desc build, with an empty cache',
    value: seconds / 60,
    unit: 'minutes',
    most: 12,
  };
}
