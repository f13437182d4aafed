// SPDX-License-Identifier: BSD-2-Clause
// Runs leave the page as traces, links and replays, and come back as they were.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { desc, scratch } from '../../tests/support/desc.ts';
import {
  button,
  choose,
  cursor,
  isAccessible,
  newPage,
  page,
  panel,
  search,
  sees,
  server,
  shows,
  type,
} from './visit.ts';

const NAME = '</script><h1>';

async function download(item: string) {
  await button('Trace').click();
  const [file] = await Promise.all([page.waitForEvent('download'), button(item).click()]);
  const path = join(scratch(), file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

async function open(path: string) {
  await button('Trace').click();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button('Open a trace…').click(),
  ]);
  await chooser.setFiles(path);
}

async function runToTheWrite() {
  await type(`desc-run echo '${NAME}'; echo end-$?`);
  await sees('end-0');
  await shows('Explanation', 'is gone');
  await search('bytes size=14');
  await shows('Sharing', `buffer="${NAME}\\n"`);
  // Not by its size: an interrupt in the middle of the copy makes two touches of it.
  const shared = await cursor();
  await search('touch');
  await expect.poll(cursor).toBeGreaterThan(shared);
}

test('a saved trace opens again, as far as it goes, and the command line agrees with the page', async () => {
  await runToTheWrite();
  const [seq, saved] = [await cursor(), await download('Save the trace')];
  const sentence = (await panel('Explanation').locator('p').first().innerText()).trim();
  expect((await desc(['trace', 'explain', saved, '--at', String(seq)])).stdout).toContain(sentence);

  const lines = gunzipSync(readFileSync(saved)).toString().split('\n');
  const cut = join(scratch(), `${NAME.slice(9)}.jsonl`);
  writeFileSync(
    cut,
    lines
      .slice(0, seq + 2)
      .join('\n')
      .slice(0, -9),
  );
  await open(cut);
  await page.getByRole('alert').getByText(`It is shown up to event ${seq}.`).waitFor();
  await shows('Sharing', `buffer="${NAME}\\n"`);
  expect([await cursor(), await page.locator('h1').count()]).toEqual([seq, 1]);
  await isAccessible();

  await open('package.json');
  await page.getByRole('alert').getByText('package.json: this is no trace').waitFor();
  await button('Back to the live machine').click();
  await type('echo still-$?');
  await sees('still-0');
});

test('a link opens at its event, and says so once that machine is gone', async () => {
  await runToTheWrite();
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await button('Trace').click();
  await button('Copy a link to this event').click();
  await shows('Explanation', 'The link is copied');
  const other = await newPage();
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect.poll(() => cursor(other)).toBe(await cursor());

  await button('Restart').click();
  await sees('You are root');
  await other.reload();
  await other.getByRole('alert').getByText('has since been restarted').waitFor();
});

test('a replay works from a file with no server, and the export for Perfetto has the call', async () => {
  await runToTheWrite();
  const { traceEvents } = JSON.parse(readFileSync(await download('Export for Perfetto'), 'utf8'));
  expect(traceEvents).toContainEqual(
    expect.objectContaining({ ph: 'X', name: 'write', cat: 'syscall' }),
  );
  const [seq, replay] = [await cursor(), await download('Export a replay, as one HTML file')];
  await page.close();
  server.child.kill();

  const lecture = await newPage();
  await lecture.goto(pathToFileURL(replay).href);
  await shows('Sharing', `buffer="${NAME}\\n"`, lecture);
  expect([await cursor(lecture), await lecture.locator('h1').count()]).toEqual([seq, 1]);
  await button('Back a transition', lecture).click();
  await expect.poll(() => cursor(lecture)).toBeLessThan(seq);
  await choose('Registers', lecture);
  await shows('Registers', 'hidden', lecture);
  await isAccessible(lecture);
});
