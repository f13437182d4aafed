// SPDX-License-Identifier: BSD-2-Clause
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../../tests/support/lab.ts';
import { zipOf } from '../../../tests/support/zip.ts';
import { gather, LIMITS } from './gather.ts';
import { findHandIns } from './hand-ins.ts';

const students = (...ids: string[]) => ids.map((id) => ({ id, name: '', email: '' }));

async function gathered(folder: string) {
  const { handIns } = findHandIns(folder, students('07'));
  const files = await gather(handIns[0]?.paths ?? [], ['a.c', 'b.c']);
  return Object.fromEntries([...files].map(([name, content]) => [name, content.toString()]));
}

test.each([
  ['a folder', { '07/a.c': 'A', '07/b.c': 'B', '07/Makefile': '' }],
  ['an enclosing folder', { '07/my lab/a.c': 'A', '07/my lab/B.C': 'B', '07/.git/a.c': 'x' }],
  ['a folder for each half', { '07/1/a.c': 'A', '07/2/b.c': 'B' }],
  ['an old copy below', { '07/a.c': 'A', '07/b.c': 'B', '07/old/a.c': 'x' }],
  [
    "a Mac's zip",
    { '07.zip': await zipOf({ '__MACOSX/lab/a.c': 'x', 'lab/a.c': 'A', 'lab/b.c': 'B' }) },
  ],
  ['a zip in the folder', { '07/work.ZIP': await zipOf({ 'lab\\a.c': 'A', './b.c': 'B' }) }],
  ['a zip, unpacked too', { '07.zip': await zipOf({ 'a.c': 'A', 'b.c': 'B' }), '07/a.c': 'A' }],
])('%s', async (_, files) => {
  expect(await gathered(folderWith(files))).toEqual({ 'a.c': 'A', 'b.c': 'B' });
});

const stored = await zipOf({ 'a.c': 'the text' }, 0);
const many = Array.from({ length: LIMITS.entries + 1 }, (_, index) => [`07/${index}`, '']);

test.each([
  [{ '07/v1/a.c': 'x', '07/v2/a.c': 'y' }, /v\d\/a\.c and 07\/v\d\/a\.c differ/],
  [{ '07/a.c': 'x', '07.zip': await zipOf({ 'lab/a.c': 'y' }) }, /07\.zip\/lab\/a\.c differ/],
  [{ '07/lab.tar.gz': '' }, /it has 07\/lab\.tar\.gz, but no a\.c or b\.c/],
  [{ '07.zip': stored.subarray(0, 50) }, /cannot be read/],
  [{ '07.zip': Buffer.from(stored.toString('latin1').replace('the', 'she'), 'latin1') }, /CRC/],
  [{ '07.zip': await zipOf({ 'a.c': ' '.repeat(10e6) }) }, /larger than 256 KiB/],
  [Object.fromEntries(many), /more than 20000 files/],
])('what is unclear is named (%#)', async (files, message) => {
  await expect(gathered(folderWith(files))).rejects.toThrow(message);
});

test("no link leads to another's work", async () => {
  const folder = folderWith({ '07/b.c': 'B', '08/a.c': 'theirs' });
  symlinkSync('../08/a.c', join(folder, '07/a.c'));
  symlinkSync('../08', join(folder, '07/lab'));
  expect(await gathered(folder)).toEqual({ 'b.c': 'B' });
});

test('a wrong name is not taken for no submission', () => {
  const folder = folderWith({ '07/a.c': '', 'ada.zip': '', '.DS_Store': '' });
  expect(findHandIns(folder, students('07', '9')).strays).toEqual(['ada.zip']);
  expect(() => findHandIns(folder, students('7', 'ada'))).toThrow(/has '07'.*the id '7'/);
  expect(() => findHandIns(folder, students('07', 'Ada'))).toThrow(/has 'ada\.zip'/);
  expect(() => findHandIns(folder, students('9'))).toThrow(/named for a student/);
});
