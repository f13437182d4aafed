// SPDX-License-Identifier: BSD-2-Clause
// A hosted class in Chromium, behind the example's nginx, with TLS and under a sub-path.
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { provide } from '../../backend/src/kit.ts';
import { launchChromium } from '../../tests/support/chromium.ts';
import { scratch } from '../../tests/support/desc.ts';
import {
  courseWith,
  daemon,
  freePort,
  host,
  quickWork,
  ROSTER,
} from '../../tests/support/hosted.ts';
import { PATIENTLY } from '../../tests/support/patience.ts';
import { isAccessible } from './accessible.ts';

const LAB = 'page-remap';
const proxy = scratch();
const complaints: string[] = [];
let browser: Browser, origin: string, student: Page, instructor: Page;

async function startNginx(port: number, behind: string) {
  execFileSync(
    'openssl',
    'req -x509 -newkey rsa:2048 -noenc -subj /CN=localhost -keyout key.pem -out certificate.pem'.split(
      ' ',
    ),
    { cwd: proxy, stdio: 'ignore' },
  );
  const site = fs
    .readFileSync('examples/course/nginx.conf', 'utf8')
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replace('127.0.0.1:8340', behind)
    .replace(/\/etc\/ssl\/desc|\/var\/log\/nginx/g, proxy);
  const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${proxy}/${name};`,
  );
  fs.writeFileSync(
    join(proxy, 'nginx.conf'),
    `daemon off; master_process off; pid ${proxy}/pid; error_log stderr notice; events {} http { access_log off; ${folders.join('')} ${site} }`,
  );
  await daemon(
    [join(provide('servers'), 'usr/sbin/nginx'), '-e', 'stderr', '-c', join(proxy, 'nginx.conf')],
    'getrlimit',
  );
}

async function open(link: string): Promise<Page> {
  const page = await browser.newPage({
    viewport: { width: 1366, height: 768 },
    ignoreHTTPSErrors: true,
  });
  page.setDefaultTimeout(PATIENTLY.timeout);
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  await page.goto(link);
  return page;
}

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const follow = (page: Page, name: string | RegExp) =>
  page.getByRole('link', { name, exact: true }).first().click();
const shows = (page: Page, text: string | RegExp) =>
  expect.poll(() => page.locator('body').innerText()).toMatch(text);

async function looksRight(page: Page, name: string) {
  await isAccessible(page);
  if (process.env.DESC_SCREENSHOTS)
    await page.screenshot({ path: join(process.env.DESC_SCREENSHOTS, `${name}.png`) });
}

beforeAll(async () => {
  const port = await freePort();
  origin = `https://localhost:${port}/desc`;
  const course = courseWith(
    `late_percent_per_day: 0\nlabs:\n  ${LAB}:\n    due: 2099-03-12\n  iago:\n`,
    ROSTER.replace('Bo', '<img src=x>'),
  );
  const server = await host(course, ['--origin', origin]);
  await startNginx(port, server.instructor.link.host);
  browser = await launchChromium();
  instructor = await open(server.address.href);
  await press(instructor, 'Not now');
  await follow(instructor, 'Class');
});
afterAll(() => browser.close());
afterEach(() => expect(complaints.splice(0)).toEqual([]));

test('a student signs in by their link, submits, and the gradebook follows', async () => {
  await follow(instructor, 'People');
  await instructor
    .getByRole('row', { name: 'Ada' })
    .getByRole('button', { name: 'Show link' })
    .click();
  student = await open(await instructor.locator('.secret').innerText());
  await press(instructor, 'Close');
  await shows(instructor, '<img src=x>');
  await looksRight(instructor, 'people');
  await follow(instructor, 'Gradebook');

  await press(student, 'Not now');
  expect(student.url()).toBe(`${origin}/`);
  await student.reload();
  await follow(student, 'Labs');
  await shows(student, 'Due 2099-03-12 23:59 +00:00');
  await follow(student, 'Page remapping');
  for (const [name, text] of [
    ['answers.md', 'It <b>leaked</b>.'],
    ...Object.entries(quickWork()),
  ]) {
    await press(student, name);
    await student.getByLabel(name, { exact: true }).focus();
    await student.keyboard.press('Control+A');
    await student.keyboard.insertText(text);
  }
  await press(student, 'Submit');
  await shows(student, /It counts as 40 of 100.*Passed/s);
  await looksRight(student, 'submitted');
  await shows(instructor, /Ada\s+live\s+001\s+40/);
});

test('the instructor opens its code and its replay, and sees what the class fails', async () => {
  await follow(instructor, '40');
  await instructor.getByText('attack.c', { exact: true }).click();
  await shows(instructor, /#include/);
  await looksRight(instructor, 'student');
  await follow(instructor, 'Open its trace at the fault');
  await shows(instructor, 'Replay of page-remap');
  await press(instructor, 'Back to the live machine');
  await follow(instructor, 'Class');
  await follow(instructor, 'Checks');
  await shows(instructor, /defence: .*1 \(100%\)/s);
  await looksRight(instructor, 'checks');
});

test('marks, an override, a regrade and a roster are previewed, logged and exported', async () => {
  await follow(instructor, 'Marking');
  await shows(instructor, 'It <b>leaked</b>.');
  await looksRight(instructor, 'marking');
  await instructor.keyboard.type('5\n');
  await shows(instructor, 'Nothing is left to mark');

  await follow(instructor, 'Gradebook');
  await follow(instructor, '45');
  await instructor.getByLabel('Set the score to').fill('77');
  await instructor.keyboard.press('Enter');
  await shows(instructor, /45\s+77 \(overridden\)/);
  await looksRight(instructor, 'preview');
  await press(instructor, 'Apply');
  await shows(instructor, /001\s+77/);
  await instructor.getByLabel('What to export').selectOption(LAB);
  const [download] = await Promise.all([
    instructor.waitForEvent('download'),
    press(instructor, 'Export'),
  ]);
  expect(fs.readFileSync(await download.path(), 'utf8')).toContain('001,Ada,ada@example.org,77,');

  await press(instructor, 'Regrade, with a preview');
  await shows(instructor, /Regraded: 1 of 1.*No score changes/s);
  await press(instructor, 'Apply');
  await follow(instructor, 'People');
  const [chooser] = await Promise.all([
    instructor.waitForEvent('filechooser'),
    press(instructor, 'Import a roster…'),
  ]);
  await chooser.setFiles({
    name: 'new.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from(ROSTER.replace('003', '004')),
  });
  await shows(instructor, /Added: 1\. 004.*kept: 1\. 003/s);
  await press(instructor, 'Import');
  await shows(instructor, /003\s.*dropped/);
  await follow(instructor, 'Log');
  await shows(
    instructor,
    /Dropped.*Applied the regrade.*Set the override to 77.*written mark to 5/s,
  );
  await looksRight(instructor, 'log');
});

test('staff watch a live machine, and its student sees that', async () => {
  await follow(student, 'Machine');
  await student.locator('.xterm-helper-textarea').focus();
  await student.keyboard.type('desc-run echo seen-$((40+2))\n');
  await follow(instructor, 'Gradebook');
  await follow(instructor, 'Ada');
  await follow(instructor, 'Watch the machine');
  await shows(instructor, /machine of Ada.*seen-42/s);
  await shows(student, 'Watching your machine: The instructor');
  await looksRight(instructor, 'watching');
  await follow(instructor, 'Stop watching');
  await expect.poll(() => student.getByText('Watching your machine').count()).toBe(0);
});

test("without a link the page says so, and no token is in nginx's logs", async () => {
  await shows(await open(origin), 'Open your personal link');
  expect(complaints.splice(0)).toEqual([expect.stringContaining('401')]);
  const logged =
    fs.readFileSync(join(proxy, 'desc.log'), 'utf8') +
    fs.readFileSync(join(proxy, 'desc-errors.log'), 'utf8');
  expect(logged).toContain('/desc/api/me');
  expect(logged).not.toContain('token');
});
