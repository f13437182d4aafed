// SPDX-License-Identifier: BSD-2-Clause
// Says why a machine ended, or never began, from what its console last showed.
import { stripVTControlCharacters } from 'node:util';

const LINES_QUOTED = 12;

export function withConsole(message: string, console: string): string {
  const lines = stripVTControlCharacters(console)
    .split(/[\r\n]+/)
    .map((line) => line.replace(/\p{Cc}/gu, ' ').trimEnd())
    .filter((line) => line !== '');
  if (lines.length === 0) return message;
  const quoted = lines.slice(-LINES_QUOTED).map((line) => `  | ${line}`);
  return [`${message} Its console ended with:`, ...quoted].join('\n');
}

export function silentBoot(console: string, seconds: number): string {
  let cause = 'Linux began, and never started the guest. Suspect the last change under kernel/.';
  if (!console.includes('Linux version')) {
    const stage = console.includes('OpenSBI') ? 'never started Linux' : 'printed nothing';
    cause = `the firmware ${stage}. Suspect the last change under firmware/.`;
  }
  return `the machine did not boot within ${seconds} s: ${cause}`;
}

/** The emulator exited cleanly, and yet the job never reported its end. */
export function earlyPowerOff(console: string): string {
  const panic = /Kernel panic - not syncing: (.*)/.exec(console)?.[1]?.trim();
  if (panic !== undefined) return `the guest's kernel panicked: ${panic}.`;
  return 'the guest powered off or reset before its program ended.';
}

export function firmwareCrashed(console: string): boolean {
  return /^sbi_trap_error: .*t6=/m.test(console);
}

/** gem5 follows the cause with a long backtrace. */
export const endOfLog = (log: string): string =>
  log
    .replace(/--- BEGIN LIBC BACKTRACE[^]*/, '')
    .trim()
    .slice(-2000);
