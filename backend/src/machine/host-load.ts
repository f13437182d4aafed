// SPDX-License-Identifier: BSD-2-Clause
// How busy the host is, so that a slow machine is not taken for a dead one.
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';

/** What each thread that can run now gets of a core, from 0 to 1. */
export function shareOfCore(): number {
  const [, , , threads = ''] = readFileSync('/proc/loadavg', 'utf8').split(' ');
  const runnable = parseInt(threads);
  return Math.min(1, availableParallelism() / runnable);
}
