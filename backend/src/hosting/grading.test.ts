// SPDX-License-Identifier: BSD-2-Clause
// Whose work a hosted class takes, and what it is graded by.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { copyOfCheckout } from '../../../tests/support/desc.ts';
import { courseWith, GENTLY, host, quickWork, scoresOf } from '../../../tests/support/hosted.ts';
import { started } from '../../../tests/support/lab.ts';
import { LIMITS } from './limits.ts';
import { Store } from './store/store.ts';

const LAB = 'page-remap';

test("answers to a partner's questions count, and a stranger's do not", async () => {
  const { students } = await host(courseWith('labs:\n  first-enclave:\n    pairs: [[001, 002]]\n'));
  const folder = await started('first-enclave', '--solution', '--student', '001');
  const files = { 'trace.txt': fs.readFileSync(join(folder, 'trace.txt'), 'utf8') };
  for (const id of ['002', '003']) await students[id].submit('first-enclave', files);
  expect(await scoresOf(students['002'], 'first-enclave')).toEqual([50]);
  expect(await scoresOf(students['003'], 'first-enclave')).toEqual([0]);
});

test("past their room for submissions, a student may still hand in a lab's first", async () => {
  const { students, data } = await host(courseWith(`labs:\n  ${LAB}:\n  iago:\n`));
  const [ada, bo] = [students['001'], students['002']];
  const work = (version: number) => ({ 'attack.c': `#error ${version}` });
  for (const student of [ada, bo]) await student.submit(LAB, work(1));
  await scoresOf(ada, LAB);
  Store.existing(data).db.run(
    'UPDATE submissions SET files = ? WHERE number = 1',
    JSON.stringify({ 'attack.c': '.'.repeat(LIMITS.submittedBytes) }),
  );
  await expect(ada.submit(LAB, work(2))).rejects.toThrow(/^413 .*used up their room/);
  expect([await ada.submit('iago', work(2)), await bo.submit(LAB, work(2))]).toEqual([3, 4]);
});

test("a regrade takes up an edit to the lab's own source", async () => {
  const copy = copyOfCheckout();
  vi.stubEnv('DESC_HOME', copy);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { students, instructor } = await host(courseWith(`labs:\n  ${LAB}:\n`));
  await students['001'].submit(LAB, quickWork());
  expect(await scoresOf(students['001'], LAB)).toEqual([40]);

  const checks = join(copy, 'labs', LAB, 'checks/attack.ts');
  const stricter = fs
    .readFileSync(checks, 'utf8')
    .replace(/(redirect|leak|unnoticed): \(evidence\) => .*/g, "$1: () => fail('more.', 'less.'),");
  fs.writeFileSync(checks, stricter);
  await instructor.post(`api/staff/regrades/${LAB}`);
  const regrade = () => instructor.get(`api/staff/regrades/${LAB}`);
  await expect.poll(regrade, GENTLY).toMatchObject({ waiting: 0 });
  expect(await regrade()).toMatchObject({
    faults: 0,
    differences: [{ id: '001', before: '40 (missing file)', after: '0 (missing file)' }],
  });
});
