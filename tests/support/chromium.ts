// SPDX-License-Identifier: BSD-2-Clause
// Debian's Chromium, which is to call no other host.
import { execFileSync } from 'node:child_process';
import { chromium, type Browser } from 'playwright-core';

const OFFLINE = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export function launchChromium(): Promise<Browser> {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], {
    encoding: 'utf8',
  }).trim();
  return chromium.launch({ executablePath, args: OFFLINE });
}
