// SPDX-License-Identifier: BSD-2-Clause
// Each lab's own picture, on the traces of its solution.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listLabs } from '../../backend/src/grader/manifest.ts';
import { readTrace } from '../../tests/support/desc.ts';
import { graded, started } from '../../tests/support/lab.ts';
import { linesOf } from '../../trace/src/file.ts';
import { button, cursor, isAccessible, page } from './visit.ts';

const drawn = listLabs().filter(({ folder }) => existsSync(join(folder, 'view')));
const picture = () => page.locator('.lab-picture .panel-body');

test.each(drawn)('$id', async ({ id }) => {
  const { tests, extra_data } = await graded(id, await started(id, '--solution'));
  // Read now, as the kit keeps only the traces of its last few runs.
  const traces = [tests[0], tests.at(-1)].map((check) =>
    readTrace(join(extra_data.traces, check.extra_data.trace)),
  );
  for (const [half, events] of traces.entries()) {
    const name = `${id}-${half}.jsonl`;
    await page
      .locator('#trace-menu input')
      .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(linesOf(events)) });
    await page.getByText(`Replay of ${name}`).waitFor();
    const atTheEnd = await picture().innerHTML();
    expect(atTheEnd).not.toMatch(/cannot be drawn|NaN|undefined/);
    if (process.env.DESC_SCREENSHOTS)
      await page.screenshot({ path: join(process.env.DESC_SCREENSHOTS, `${id}-${half}.png`) });

    await page.evaluate(() => (location.hash = 'seq=1'));
    await expect.poll(cursor).toBe(1);
    expect(await picture().innerHTML()).not.toBe(atTheEnd);
    await button('Next note').click();
    await expect.poll(async () => events[await cursor()].type).toBe('note');
    expect(await picture().innerHTML()).not.toMatch(/cannot be drawn|NaN|undefined/);
  }
  await button('End').click();
  await isAccessible();
});
