// SPDX-License-Identifier: BSD-2-Clause
// Whatever the core guesses, and whenever results wake, a program sees only what it would in order.
import fc from 'fast-check';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../../tests/support/desc.ts';

const [ADD, AND, XOR, SHIFT, MULTIPLY, LOAD, STORE, FLUSH] = [1, 2, 3, 4, 5, 6, 9, 10];
const [IF_BELOW, UNLESS_BELOW, JUMP] = [11, 12, 13];
const [PRIVATE, KEY, MEMORY_WORDS] = [384, 400, 512];

const driver = join(scratch(), 'driver');
const sources = ['test/driver.c', 'device/core.c', 'device/fetch.c', 'device/execute.c'];
execFileSync('gcc', ['-Istart', '-o', driver, ...sources], {
  cwd: join(import.meta.dirname, '..'),
});

function inOrder(program: number[][]): string {
  const [r, memory] = [new Uint32Array(8), new Uint32Array(MEMORY_WORDS)];
  for (let pc = 0; pc < program.length;) {
    const [op, d, a, b, n] = program[pc++];
    const [x, y, address] = [r[a], r[b] + n, (r[a] + n) % MEMORY_WORDS];
    if ((op === LOAD || op === STORE) && address >= PRIVATE) return `1 ${r.join(' ')}`;
    if (op <= LOAD) r[d] = [x + y, x & y, x ^ y, x << y, Math.imul(x, y), memory[address]][op - 1];
    if (op === STORE) memory[address] = r[b];
    if ((op === IF_BELOW && x < r[b]) || (op === UNLESS_BELOW && x >= r[b])) pc = n;
    if (op === JUMP) pc = x;
    r[0] = 0;
  }
  return `0 ${r.join(' ')}`;
}

const OPS = [ADD, ADD, AND, XOR, SHIFT, MULTIPLY, LOAD, LOAD, STORE, STORE, FLUSH];
const piece = fc.tuple(
  fc.constantFrom(...OPS, IF_BELOW, UNLESS_BELOW, JUMP),
  fc.nat(3),
  fc.nat(3),
  fc.nat(3),
  fc.oneof({ arbitrary: fc.nat(3), weight: 20 }, { arbitrary: fc.constant(KEY), weight: 1 }),
);

/** Control only goes forward, so that each program ends. A jump takes its target from R7. */
const programs = fc.array(piece, { minLength: 20, maxLength: 60 }).map((pieces) =>
  pieces.flatMap(([op, d, a, b, n], at) => {
    const ahead = 2 * (at + 1 + (n % 4));
    const own = op === JUMP ? [op, 0, 7, 0, 0] : [op, d, a, b, op >= IF_BELOW ? ahead : n];
    return [[ADD, 7, 0, 0, ahead], own];
  }),
);

test('the core computes what an in-order machine does, and faults where it does', () => {
  const cases = fc.sample(fc.tuple(fc.nat(1000), programs), { seed: 1, numRuns: 2000 });
  const input = cases.map(([seed, program]) => [seed, program.length, ...program.flat()].join(' '));
  const output = execFileSync(driver, { input: input.join('\n'), encoding: 'utf8' });
  expect(output.trimEnd().split('\n')).toEqual(cases.map(([, program]) => inOrder(program)));
});
