// SPDX-License-Identifier: BSD-2-Clause
// The two yardsticks of the lab's grades, each against a search of every possibility.
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { home } from '../../backend/src/kit.ts';
import { scratch } from '../../tests/support/desc.ts';
import { costOf, floorOf, NODES } from './view/numa.ts';

const BELADY_MAIN = `#include <string.h>
#include "belady.c"
int main(int argc, char *argv[]) { return fewest_faults((uint8_t *)argv[1], strlen(argv[1]), 3); }`;

function fewestBySearch([page, ...rest]: string[], held: string[] = []): number {
  if (page === undefined) return 0;
  if (held.includes(page)) return fewestBySearch(rest, held);
  const choices = held.length < 3 ? [[...held, page]] : held.map((_, at) => held.with(at, page));
  return 1 + Math.min(...choices.map((next) => fewestBySearch(rest, next)));
}

test("the device's optimum is the fewest faults of any choice of victims", () => {
  const program = join(scratch(), 'belady');
  const folders = ['labs/secure-paging/device', 'labs/secure-paging/start', 'hardware/include'];
  const includes = folders.map((folder) => `-I${home(folder)}`);
  execFileSync('gcc', [...includes, '-xc', '-', '-o', program], { input: BELADY_MAIN });
  const traces = fc.array(fc.constantFrom(...'abcdef'), { maxLength: 14, size: 'max' });
  fc.assert(
    fc.property(traces, (trace) => {
      expect(spawnSync(program, [trace.join('')]).status).toBe(fewestBySearch(trace));
    }),
  );
});

test('no placement takes less than the floor', () => {
  const page = fc.array(fc.nat(1000), { minLength: NODES.length, maxLength: NODES.length });
  fc.assert(
    fc.property(fc.array(page, { maxLength: 4 }), (usage) => {
      const times = Array.from(
        { length: NODES.length ** usage.length },
        (_, digits) => costOf(usage, (at) => (digits >> (2 * at)) & 3).time,
      );
      expect(Math.min(...times)).toBeGreaterThanOrEqual(floorOf(usage));
    }),
  );
});

test('equal threads with pages of their own reach the floor', () => {
  const usage = NODES.map((page) => NODES.map((thread) => (thread === page ? 100 : 0)));
  expect(costOf(usage, (page) => page).time).toBe(floorOf(usage));
});
