// SPDX-License-Identifier: BSD-2-Clause
// The page's files, and the headers that go with every answer.
import { readFile } from 'node:fs/promises';

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // xterm.js writes its own style sheets. No directive lets one fetch from another host.
  "style-src 'self' 'unsafe-inline'",
  'font-src data:',
  'img-src data:',
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
];

export const HEADERS = {
  'Content-Security-Policy': POLICY.join('; '),
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  // The token is in the address.
  'Referrer-Policy': 'no-referrer',
  'Cache-Control': 'no-store',
};

export interface PageFile {
  type: string;
  body: string;
}

/** setup/bundle.mjs puts the page beside the bundle that this code runs from. */
const read = (name: string): Promise<string> =>
  readFile(new URL(`page/${name}`, import.meta.url), 'utf8');

/** By path. No request's path ever reaches the file system. */
export async function loadPage(token: string): Promise<Map<string, PageFile>> {
  return new Map([
    ['/', { type: 'text/html', body: (await read('index.html')).replaceAll('{token}', token) }],
    ['/main.js', { type: 'text/javascript', body: await read('main.js') }],
    ['/main.css', { type: 'text/css', body: await read('main.css') }],
  ]);
}
