// SPDX-License-Identifier: BSD-2-Clause
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { scratch } from '../../tests/support/desc.ts';
import { feedbackOf, folderWith, graded, started } from '../../tests/support/lab.ts';

const LAB = 'first-enclave';

test("answers hold under any instructor's key, for their own student alone", async () => {
  const own = readFileSync(
    join(await started(LAB, '--solution', '--student', 'ada'), 'trace.txt'),
    'utf8',
  );
  const grade = (text: string, ...options: string[]) =>
    graded(LAB, folderWith({ 'trace.txt': text }), ...options);
  vi.stubEnv('XDG_DATA_HOME', scratch());

  expect((await grade(own.replaceAll('\n', ' \r\n'), '--student', 'ada')).score).toBe(50);
  expect((await grade(own)).score).toBe(50);
  expect(feedbackOf(await grade(own, '--student', 'grace'), 'defence')).toContain(
    'questions of "ada"',
  );
  expect((await grade(own.replace('ada', 'grace'), '--student', 'grace')).score).toBe(0);
  expect((await grade(own.replace('ada', ''), '--student', 'ada')).score).toBe(0);
});
