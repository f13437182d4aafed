// SPDX-License-Identifier: BSD-2-Clause
// A lab, done in the page.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import {
  button,
  choose,
  cursor,
  data,
  forgive,
  isAccessible,
  page,
  panel,
  shows,
} from './visit.ts';

const ATTACK = join(data, 'labs/page-remap/attack.c');
const START = readFileSync('labs/page-remap/start/attack.c', 'utf8');
const link = (name: string | RegExp) => page.getByRole('link', { name }).first();
const editor = () => page.locator('.cm-content');
const onDisk = (text: string) => expect.poll(() => readFileSync(ATTACK, 'utf8')).toContain(text);

async function replaceAll(text: string) {
  await editor().focus();
  await page.keyboard.press('Control+A');
  await page.keyboard.insertText(text);
}

beforeEach(async () => {
  for (const folder of ['labs', 'history', 'results'])
    rmSync(join(data, folder), { recursive: true, force: true });
  await link('Labs').click();
  await shows('Labs', /Page remapping\s+Not started/);
  await link('Page remapping').click();
  await editor().waitFor();
});

test('work is saved as it is typed, and outlives a lost server, another editor and a reset', async () => {
  await page.getByText('Hint 1:').click();
  expect(await page.locator('article details[open]').count()).toBe(1);
  await editor().focus();
  await page.keyboard.type('int mine = oops;\n');
  await onDisk('int mine = oops;');
  await shows('Editor', /does not compile\. Line 1: .oops. undeclared/);
  expect(await page.locator('.cm-lintRange-error').innerText()).toBe('oops');
  await isAccessible();

  await page.route('**/files/**', (route) => route.abort());
  await page.keyboard.type('// offline\n');
  await shows('Editor', 'Not saved yet, and kept in this browser');
  await page.reload();
  await shows('Editor', '// offline');
  writeFileSync(ATTACK, '// from another editor\n');
  await page.unroute('**/files/**');
  await onDisk('// offline');
  await shows('Editor', 'Saved over a change from elsewhere');
  forgive('ERR_FAILED');

  await button('Reset').click();
  await expect.poll(() => readFileSync(ATTACK, 'utf8')).toBe(START);
  await button('History').click();
  await page.getByLabel('Version').selectOption({ index: 1 });
  expect(await page.locator('dialog pre').innerText()).toContain('from another editor');
  await isAccessible();
  await page.getByLabel('Version').selectOption({ index: 0 });
  await button('Restore this').click();
  await onDisk('// offline');
});

test('a grade shows progress, and a failed check opens its trace at the fault', async () => {
  await replaceAll(readFileSync('labs/page-remap/solution/attack.c', 'utf8'));
  await button('Grade').click();
  await shows('Results', 'Score: 40 of 100');
  await page.reload();
  await shows('Results', /Passed\s+attack: The clinic prints its secret.*Failed\s+defence/s);
  await isAccessible();

  const failed = panel('Results').locator('details[open]').first();
  const [, seq] = /seq (\d+)/.exec(await failed.innerText()) ?? [];
  await failed.getByRole('link', { name: 'Open its trace at the fault' }).click();
  await page.getByText('Replay of page-remap').waitFor();
  await expect.poll(cursor).toBe(Number(seq));
  await link('Labs').click();
  await editor().waitFor();
  await link('Labs').click();
  await shows('Labs', '40 of 100 points');
});

test('the attack runs, and the weakened and the mended run part at the denial', async () => {
  await replaceAll(readFileSync('labs/page-remap/solution/attack.c', 'utf8'));
  await button('Run the attack').click();
  await shows('Results', /Run of the attack.*audit: all is well/s);
  await button('Compare').click();
  await link('side by side').click();
  await expect
    .poll(() => panel('Second run').locator('tr.alarm').first().innerText())
    .toMatch(/remapped|not bound there/);
  await shows('First run', /first differs at event \d+/);
  await isAccessible();

  await panel('Second run')
    .getByRole('row', { name: /was denied/ })
    .getByRole('button')
    .click();
  await choose('Memory');
  await shows('Memory', /Broken link: Linux sent 0x\w+ to 0x\w+, which was denied/);
  expect(await page.locator('.memory .broken').count()).toBe(1);
  await isAccessible();
});
