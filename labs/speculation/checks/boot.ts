// SPDX-License-Identifier: BSD-2-Clause
// What the two halves' boots have in common.
import type { Draw } from '../../common/checks/index.ts';

/** Each digit once, so that an attack which misses one value fails on every key. */
export function drawKey(draw: Draw, name: string): string {
  const left = Array.from({ length: 16 }, (_, digit) => digit.toString(16));
  return Array.from({ length: 16 }, (_, at) =>
    left.splice(draw(`${name} ${at}`, left.length), 1).join(''),
  ).join('');
}

/** A process for each check, so that a crash costs only that one. */
export const scriptFor = (program: string, checks: string[]): string =>
  [
    'desc-run true',
    ...checks.map((id, number) => `echo '${id}:'; desc-run /tmp/${program} ${number}`),
  ].join('\n');
