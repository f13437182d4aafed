// SPDX-License-Identifier: BSD-2-Clause
// From the machine to a file and to the screen, and the page with a million events, in Chromium.
// The code that runs in the page is text here, as the bench's own compiler would add to a function.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { launchChromium } from '../../tests/support/chromium.ts';
import { compileInto, scratch, serve, timed, usualSeconds } from '../command.ts';
import { percentile, type Figure } from '../figure.ts';

const FLOOD = ['dd', 'if=/dev/zero', 'of=/dev/null', 'bs=1'];
const EVENTS = `Number(document.querySelector('[role=slider]').ariaValueMax)`;
const OLDEST = `Number(document.querySelector('[role=slider]').ariaValueMin)`;
const PROMPT = `document.querySelector('.xterm-rows').textContent.includes('root@desc')`;
const MIB = 2 ** 20;

/** Times each frame's callbacks, and each input up to the end of the frame that shows `ready()`. */
const CLOCKS = `
  window.clocks = { frames: [], inputs: [], ready: () => true };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => request((time) => {
    const started = performance.now();
    callback(time);
    clocks.frames.push(performance.now() - started);
  });
  for (const type of ['keydown', 'pointerup']) addEventListener(type, ({ timeStamp }) => {
    const look = () => clocks.ready() ? setTimeout(() => clocks.inputs.push(performance.now() - timeStamp)) : request(look);
    setTimeout(() => request(look));
  }, true);`;

async function typeLine(page: Page, line: string): Promise<void> {
  await page.locator('.xterm-helper-textarea').focus();
  await page.keyboard.type(`${line}\n`);
}

/** Does `act` that often, each time until its clock has stopped, and returns one clock's readings. */
async function repeated(
  page: Page,
  count: number,
  clock: 'frames' | 'inputs',
  act: (index: number) => Promise<unknown>,
): Promise<number[]> {
  await page.evaluate(
    'new Promise((done) => setTimeout(done, 300)).then(() => { clocks.frames = []; clocks.inputs = []; })',
  );
  for (let index = 0; index < count; index++) {
    await act(index);
    await page.waitForFunction(`clocks.inputs.length > ${index}`, null, { polling: 20 });
  }
  return page.evaluate(`clocks.${clock}`);
}

const milliseconds = (name: string, times: number[], most: number, more = ''): Figure => ({
  name,
  value: percentile(times, 95),
  unit: 'ms',
  most,
  note: `95th percentile; the worst was ${Math.max(...times).toFixed(0)}${more}`,
});

async function toFile(): Promise<Figure> {
  const file = join(scratch(), 'trace.jsonl');
  const { seconds } = await timed(['run', '--trace', file, '--', ...FLOOD, 'count=100000']);
  const [lines, last] = [
    ['wc', '-l'],
    ['tail', '-n1'],
  ].map(([command = '', option = '']) =>
    execFileSync(command, [option, file], { encoding: 'utf8' }),
  );
  const events = (JSON.parse(last ?? '') as { seq: number }).seq + 1;
  if (parseInt(lines ?? '') !== events) throw new Error('The trace has lost events.');
  return {
    name: 'Events from the machine to a file',
    value: events / seconds,
    unit: 'a second',
    least: 200_000,
    note: `${events} in all, boot included`,
  };
}

async function restart(page: Page): Promise<{ seconds: number }> {
  const started = performance.now();
  await page.getByRole('button', { name: 'Restart' }).click();
  await page.waitForFunction(`!${PROMPT}`);
  await page.waitForFunction(PROMPT);
  return { seconds: (performance.now() - started) / 1000 };
}

/** From a key, through the enclave, to its new thread on the screen: more than the event's own way. */
async function toScreen(page: Page): Promise<Figure> {
  const threads = `Number(document.querySelector('.slot-1 td:nth-child(5)')?.textContent)`;
  await page.getByRole('button', { name: 'Enclaves' }).click();
  await typeLine(page, 'stty -icanon -echo; desc-run /pace');
  await page.waitForFunction(`${threads} === 2`);
  const [before, started] = [await page.evaluate<number>(EVENTS), performance.now()];
  const times = await repeated(page, 100, 'inputs', async (index) => {
    await page.evaluate(`void (clocks.ready = () => ${threads} === ${index + 3})`);
    await page.keyboard.press('x');
  });
  const rate =
    ((await page.evaluate<number>(EVENTS)) - before) / ((performance.now() - started) / 1000);
  await page.evaluate('void (clocks.ready = () => true)');
  return milliseconds(
    'An event to the screen',
    times,
    100,
    `, at ${rate.toFixed(0)} events a second`,
  );
}

async function* withAMillion(page: Page): AsyncGenerator<Figure> {
  await page.getByRole('button', { name: 'Sharing' }).click();
  await typeLine(page, `desc-run ${FLOOD.join(' ')}`);
  await page.waitForFunction(`${EVENTS} > 1e6`);
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.getByText('Paused', { exact: true }).waitFor();

  const frames: number[] = [];
  for (const axis of ['time', 'events']) {
    await page.getByLabel('Axis').selectOption(axis);
    await page.getByRole('slider').press('f');
    // Each tenth key zooms in, from all the events to a few.
    frames.push(
      ...(await repeated(page, 200, 'frames', (index) =>
        page.keyboard.press(index % 10 === 9 ? 'w' : index % 2 ? 'a' : 'd'),
      )),
    );
  }
  yield milliseconds('Script in a frame, panning a million events', frames, 16);
  await page.keyboard.press('f');
  const { y = 0 } = (await page.locator('canvas').boundingBox()) ?? {};
  yield milliseconds(
    'A seek among them, to the screen',
    await repeated(page, 60, 'inputs', (index) =>
      page.mouse.click(160 + ((index * 487) % 1100), y + 40),
    ),
    50,
  );
}

/** In bursts: a tab that a flood leaves behind starts again, and would never fill its record. */
async function inAnEndlessRun(page: Page): Promise<Figure> {
  const debugging = await page.context().newCDPSession(page);
  const events = (): Promise<number> => page.evaluate(EVENTS);
  let [most, kept] = [0, 0];
  for (let seen = await events(); seen < 6e6;) {
    await page.getByRole('button', { name: 'Resume' }).click();
    await page.waitForFunction(`${EVENTS} > ${seen + 100_000}`, null, { polling: 100 });
    await page.getByRole('button', { name: 'Pause' }).click();
    for (let before = 0; before !== seen; seen = await events()) {
      before = seen;
      await page.waitForTimeout(300);
    }
    await debugging.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await debugging.send('Runtime.getHeapUsage');
    most = Math.max(most, usedSize + backingStorageSize);
    kept = Math.max(kept, seen - (await page.evaluate<number>(OLDEST)));
  }
  return {
    name: "The tab's memory, in six million events",
    value: most / MIB,
    unit: 'MiB',
    most: 450,
    note: `its heap and buffers at their most, with up to ${kept} events kept`,
  };
}

export async function* page(): AsyncGenerator<Figure> {
  yield await toFile();
  const [{ address, stop }, browser] = await Promise.all([
    serve('--root', compileInto(scratch(), 'pace')),
    launchChromium(),
  ]);
  try {
    // The page's policy forbids scripts made from text.
    const tab = await browser.newPage({ viewport: { width: 1366, height: 768 }, bypassCSP: true });
    await tab.addInitScript(CLOCKS);
    await tab.goto(address);
    await tab.getByRole('button', { name: 'Not now' }).click();
    await tab.waitForFunction(PROMPT);
    yield {
      name: 'A click on Restart, to the prompt',
      value: await usualSeconds(() => restart(tab)),
      unit: 's',
      most: 1.5,
    };
    yield await toScreen(tab);
    await restart(tab);
    yield* withAMillion(tab);
    yield await inAnEndlessRun(tab);
  } finally {
    await Promise.all([browser.close(), stop()]);
  }
}
