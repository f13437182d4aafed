// SPDX-License-Identifier: BSD-2-Clause
// Gives each test a server and its page in Chromium, on a real machine, to use as a person does.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { launchChromium } from '../../tests/support/chromium.ts';
import { scratch } from '../../tests/support/desc.ts';
import { PATIENTLY } from '../../tests/support/patience.ts';
import { up, type Up } from '../../tests/support/up.ts';
import { isAccessible as isPageAccessible } from './accessible.ts';

export const data = scratch();
mkdirSync(join(data, 'files'));

export let browser: Browser;
export let server: Up;
export let page: Page;
let complaints: string[];

export const panel = (name: string, of = page) => of.getByRole('region', { name, exact: true });
export const button = (name: string | RegExp, of = page) =>
  of.getByRole('button', { name, exact: true });

export async function screen(of = page): Promise<string> {
  const rows = await of.locator('.xterm-rows > div').allTextContents();
  return rows.map((row) => row.replaceAll('\u00a0', ' ').trimEnd()).join('\n');
}

export const sees = (text: string | RegExp, of = page) =>
  expect.poll(() => screen(of)).toMatch(text);
export const prompt = (of = page) => sees(/^root@desc:\S+#\s*$(?![^])/m, of);
export const shows = (name: string, text: string | RegExp, of = page) =>
  expect.poll(() => panel(name, of).innerText()).toMatch(text);
export const choose = (view: string, of = page) =>
  of.getByRole('group', { name: 'View' }).getByRole('button', { name: view }).click();
export const cursor = async (of = page) =>
  Number(await of.getByRole('slider').getAttribute('aria-valuenow'));

export async function type(line: string): Promise<void> {
  await page.locator('.xterm-helper-textarea').focus();
  await page.keyboard.type(`${line}\n`);
}

export async function search(query: string, of = page): Promise<void> {
  await of.getByLabel('Search events').fill(query);
  await of.getByLabel('Search events').press('Enter');
}

export function forgive(complaint: string): void {
  complaints = complaints.filter((text) => !text.includes(complaint));
}

export async function newPage(): Promise<Page> {
  const opened = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  opened.setDefaultTimeout(PATIENTLY.timeout);
  opened.on('pageerror', (error) => complaints.push(error.message));
  // A breach of the content security policy shows here.
  opened.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  opened.on(
    'request',
    (request) =>
      /^(http:\/\/127\.0\.0\.1:|data:|blob:|file:)/.test(request.url()) ||
      complaints.push(request.url()),
  );
  return opened;
}

export async function openPage(address: URL): Promise<Page> {
  const opened = await newPage();
  await opened.goto(address.href);
  await prompt(opened);
  await button('Not now', opened).click();
  await opened.locator('.xterm-helper-textarea').focus();
  return opened;
}

export const isAccessible = (of = page) => isPageAccessible(of);

beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

beforeEach(async () => {
  complaints = [];
  server = await up(['--port', '0'], data);
  page = await openPage(server.address);
});

afterEach(async () => {
  const seen = [...complaints];
  await Promise.all(browser.contexts().map((context) => context.close()));
  server.child.kill();
  await server.closed;
  expect(seen).toEqual([]);
});
