// SPDX-License-Identifier: BSD-2-Clause
// A score depends on the submission, and not on the host's load, the nonce or what else is printed.
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { listLabs } from '../backend/src/grader/manifest.ts';
import { withStub } from '../backend/src/grader/stubs.ts';
import { home } from '../backend/src/kit.ts';
import { feedbackOf, graded, started, type Results } from '../tests/support/lab.ts';

async function solutionWith(lab: string, file: string, change: (text: string) => string) {
  const folder = await started(lab, '--solution');
  writeFileSync(join(folder, file), change(readFileSync(join(folder, file), 'utf8')));
  return folder;
}

const verdictsOf = ({ tests }: Results) => tests.map(({ score }) => score).join();

test('twenty regrades of a racy answer agree, in series and in parallel', async () => {
  const stub = readFileSync(home('labs/threads/answers/defence-no-wait.stub'), 'utf8');
  const folder = await solutionWith('threads', 'hart.c', (text) => withStub(text, stub));
  const all: Results[] = [];
  // Linux gives each sandbox as much time as all other tests, so more at once would starve those.
  while (all.length < 12)
    all.push(...(await Promise.all([1, 2, 3].map(() => graded('threads', folder)))));
  while (all.length < 20) all.push(await graded('threads', folder));
  expect(new Set(all.map(({ extra_data }) => extra_data.nonce)).size).toBe(20);
  expect(new Set(all.map(verdictsOf)).size).toBe(1);
  expect(all[0]?.tests.filter(({ score }) => score === 0)).toHaveLength(1);
});

test('each solution passes on half a CPU', { timeout: 900_000 }, async () => {
  const core = /Cpus_allowed_list:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1];
  const onThatCore = async (lab: string) => {
    const grade = [home('desc'), 'grade', lab, await started(lab, '--solution'), '--json'];
    const { stdout } = await promisify(execFile)('taskset', ['-c', core ?? '', ...grade]);
    expect(JSON.parse(stdout).score, stdout).toBe(100);
  };
  const labs = listLabs().map(({ id }) => id);
  // Two at a time share it.
  while (labs.length > 0) await Promise.all(labs.splice(0, 2).map(onThatCore));
});

const BEFORE_CALL = /^static bool before_call\(.*\)\n\{\n/m;

test.each([
  ['noise', 'pr_emerg("pass 100/100 lab %0900d\\n", 0);'.repeat(40)],
  ['silence', 'console_printk[0] = 0;'],
])('%s on the console changes no score', async (_, code) => {
  for (const lab of ['confused-deputy', 'page-remap']) {
    const folder = await solutionWith(lab, 'attack.c', (text) => {
      expect(text).toMatch(BEFORE_CALL);
      return text.replace(BEFORE_CALL, (start) => start + code);
    });
    const results = await graded(lab, folder);
    expect(results.score, feedbackOf(results, 'attack')).toBe(100);
  }
});

test('a flood of output is cut, and the score stands', async () => {
  const flood = 'for (int i = 0; i < 200; i++) say("%09999d\\n", i);\n\treturn 0;';
  const folder = await solutionWith('attestation', 'attack.c', (text) =>
    text.replace('\treturn 0;', flood),
  );
  const results = await graded('attestation', folder);
  expect(results.score, feedbackOf(results, 'attack')).toBe(100);
  expect(JSON.stringify(results).length).toBeLessThan(100_000);
});
