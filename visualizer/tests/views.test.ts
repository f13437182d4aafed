// SPDX-License-Identifier: BSD-2-Clause
// One cursor drives every view, through the record and on the real machine.
import { expect, test } from 'vitest';
import {
  button,
  choose,
  cursor,
  isAccessible,
  page,
  panel,
  screen,
  search,
  sees,
  shows,
  type,
} from './visit.ts';

const phase = (text: string) => expect.poll(() => page.locator('.phase').innerText()).toBe(text);
const inSight = async () =>
  ((await page.locator('canvas').getAttribute('data-shows')) ?? '').split('-').map(Number);
const width = async () => (await inSight()).reduce((first, last) => last - first);

async function breakOn(query: string) {
  await page.getByLabel('Break on').fill(query);
  await button('Set').click();
  await button('Clear').waitFor();
}

async function moves(action: () => Promise<void>) {
  const before = await cursor();
  await action();
  await expect.poll(cursor).not.toBe(before);
  return (await cursor()) - before;
}

test('every view shows a write, as it is stepped through and back', async () => {
  await type('desc-run echo hello; echo end-$?');
  await sees('end-0');
  await shows('Explanation', 'is gone');
  await search('syscall write');
  await shows('Explanation', /Enclave 1 calls write.*G5 Exact sharing/s);
  await page.getByRole('button', { name: /^syscall\.c:\d+$/ }).click();
  expect(await page.locator('dialog mark').innerText()).toContain('syscall_row(thread)');
  await isAccessible();
  await page.keyboard.press('Escape');

  await search('registers owner=linux');
  await shows(
    'Sharing',
    /write\(fd=1, buffer="hello\\n", count=6\)\s+Linux may read 6 B\s+open.*68 65 6c 6c 6f 0a\s+hello/s,
  );
  const [, address] =
    /window\s+(0x\w+)\s+0x\w+\s+6 B\s+r--/.exec(await panel('ePMP').innerText()) ?? [];
  const probe = async (at: number, verdict: RegExp) => {
    await page.getByLabel('Address').fill(at.toString(16));
    await shows('ePMP', verdict);
  };
  await probe(Number(address) + 5, /Allowed\. Entry 24 is a window/);
  await probe(Number(address) + 6, /Refused\. The guard covers/);
  await page.getByLabel('Access').selectOption('write');
  await probe(Number(address), /Refused\. Entry 24 .* only as r--/);
  await page.getByLabel('Mode').selectOption('enclave');
  await probe(Number(address), /Allowed\. Entry \d+ binds|would load one/);
  await page.getByLabel('Where the page table leads').fill('80400000');
  await shows('ePMP', /Refused\. .*(leads elsewhere|not bound it there)/);
  await isAccessible();

  await choose('Registers');
  await shows('Registers', /a2\s+0x6\s+0x6\s+shared.*\ssp\s+0x3f\w+\s+0x0\s+hidden/s);
  await choose('Events');
  await isAccessible();
  await choose('Memory');
  await page.locator('.memory .linux.open').waitFor();
  await isAccessible();
  await page.getByLabel('As a table').check();
  await shows('Memory', /0x10000\s+0x\w+\s+[\d.]+ MiB\s+r-x.*hart \d window/s);

  await choose('Sharing');
  await search('unshare');
  await shows('Sharing', /was open for/);
  expect(await moves(() => button('Back an event').click())).toBe(-1);
  await shows('Sharing', /Linux may read 6 B\s+open/);
});

test("a breakpoint pauses the machine, and at each step the page's entries are the emulator's", async () => {
  await breakOn('name=write');
  await type('desc-run echo one-$?');
  await phase('Paused at the breakpoint');
  await shows('Explanation', 'Enclave 1 calls write');
  expect(await screen()).not.toContain('one-0');
  await button('Clear').click();

  const last = async () => Number(await page.getByRole('slider').getAttribute('aria-valuemax'));
  let compared = 0;
  for (let step = 0; step < 40; step++) {
    expect(await moves(() => page.keyboard.press(step % 4 ? '.' : ']'))).toBeGreaterThan(0);
    const text = await panel('ePMP').innerText();
    expect(text).not.toContain('holds other entries');
    compared += Number(text.includes('holds just these entries'));
  }
  expect(compared).toBeGreaterThan(5);
  expect((await last()) - (await cursor())).toBeLessThan(40);
  await isAccessible();

  expect(await moves(() => button('Slow motion').click())).toBeGreaterThan(0);
  await button('Resume').click();
  await sees('one-0');
  await phase('Running');
  await breakOn('deny');
  await type(
    'desc-run sleep 600 & until grep -q nanosleep /proc/$!/wchan; do :; done; desc-peek $!',
  );
  await phase('Paused at the breakpoint');
  await shows('Explanation', /was denied: no window.*G1/s);
  await page.getByLabel('Break on').fill('colour=red');
  await button('Set').click();
  await shows('Explanation', 'No event has a field "colour"');
});

test('the timeline pans, zooms, seeks and filters, by mouse and by keys', async () => {
  await type('desc-run cat /etc/passwd; echo end-$?');
  await sees('end-0');
  await button('Pause').click();
  await phase('Paused');
  const end = await cursor();
  await button('Fit').click();
  await expect.poll(inSight).toEqual([0, end]);

  const box = (await page.locator('canvas').boundingBox()) ?? { x: 0, y: 0, width: 0 };
  await page.mouse.click(box.x + box.width / 2, box.y + 40);
  await expect.poll(async () => (await cursor()) / end).toBeCloseTo(0.45, 1);
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -900);
  await page.keyboard.up('Control');
  await expect.poll(width).toBeLessThan(end / 4);
  const [before] = await inSight();
  await page.mouse.down();
  await page.mouse.move(box.x + 200, box.y + 40, { steps: 3 });
  await page.mouse.up();
  await expect.poll(async () => (await inSight())[0]).toBeGreaterThan(before);

  const [[panned], wide] = [await inSight(), await width()];
  await page.keyboard.press('a');
  await expect.poll(async () => (await inSight())[0]).toBeLessThan(panned);
  await page.keyboard.press('w');
  await expect.poll(width).toBeLessThan(wide * 0.7);
  await page.getByLabel('Axis').selectOption('time');
  await page.getByRole('slider').press('Home');
  await shows('Explanation', 'The machine powers on');
  expect(await moves(() => page.keyboard.press('ArrowRight'))).toBe(1);

  await page.keyboard.press('/');
  await page.keyboard.type('syscall enclave = 1');
  await page.getByLabel('Filter').check();
  await choose('Events');
  await shows('Events', /calls set_tid_address/);
  expect(await panel('Events').innerText()).not.toMatch(/\smode\s/);
  await button('Step an event').click();
  await shows('Explanation', /Enclave 1 calls \w+/);
});

test('the tour runs an enclave, and shows C1, C2, C3 and a denial in its record', async () => {
  // This is slow to end, and would swallow a command that was typed before the prompt.
  await type(`sh -c 'trap "timeout 1 cat; exit" INT; echo busy-$?; sleep 600'`);
  await sees('busy-0');
  await button('Tour').click();
  await button('Take the tour').click();
  await shows('Tour', 'That was a real run');
  await isAccessible();
  for (const sentence of [
    /makes a system call.*\(C1\)/,
    /registers that Linux is shown/,
    /allowed to read [1-6] byte/,
    /binds .*\(C3\)/,
    /was denied/,
  ]) {
    await button('Next').click();
    await shows('Explanation', sentence);
  }
  await button('Done').click();
  await page.reload();
  await sees('was refused');
  expect(await panel('Tour').count()).toBe(0);
});

test('at 200% zoom nothing lies off to the side', async () => {
  await page.setViewportSize({ width: 683, height: 384 });
  await type('desc-run true');
  for (const view of ['Labs', 'Compare', 'Machine']) {
    await page.getByRole('link', { name: view }).click();
    expect(
      await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
    ).toBeLessThanOrEqual(0);
    await isAccessible();
  }
});
