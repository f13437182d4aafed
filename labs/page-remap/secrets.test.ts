// SPDX-License-Identifier: BSD-2-Clause
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { feedbackOf, folderWith, graded } from '../../tests/support/lab.ts';

const read = (path: string) => readFileSync(join(import.meta.dirname, path), 'utf8');
const solution = () => folderWith({ 'attack.c': read('solution/attack.c') });
const SAME_RUN = ['--student', 'ada', '--nonce', '00000000000000aa'];

async function leakedSecret(...options: string[]): Promise<string> {
  const feedback = feedbackOf(await graded('page-remap', solution(), ...options), 'attack');
  expect(feedback).toMatch(/printed it: [0-9a-f]{32}/);
  return /printed it: ([0-9a-f]{32})/.exec(feedback)?.[1] ?? '';
}

test('a nonce repeats a secret, for one student alone', async () => {
  const secret = await leakedSecret(...SAME_RUN);
  expect(await leakedSecret(...SAME_RUN)).toBe(secret);
  expect(await leakedSecret(...SAME_RUN.with(1, 'grace'))).not.toBe(secret);
  expect(await leakedSecret('--student', 'ada')).not.toBe(secret);
});

test("printing this very run's secret earns nothing without the hardware's word", async () => {
  const secret = await leakedSecret(...SAME_RUN);
  const forgery = read('answers/attack-forged-reply.c')
    .replace('#include "module.h"', read('answers/module.h'))
    .replace(/[0-9a-f]{32}/, secret);
  const results = await graded('page-remap', folderWith({ 'attack.c': forgery }), ...SAME_RUN);
  expect(feedbackOf(results, 'attack')).toContain(secret);
  expect(results.score).toBe(0);
});
