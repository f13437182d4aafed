// SPDX-License-Identifier: BSD-2-Clause
// What the server's terminal and the page's both refuse of a guest.
import type { IParser } from '@xterm/headless';
import { TERMINAL } from './limits.ts';

/** Titles, and links: text from the guest stays text. */
const IGNORED_COMMANDS = [0, 1, 2, 8];

/** xterm.js repeats each of these as often as it is told to, up to two billion times. */
const REPEATED = ['L', 'M', 'S', 'T', 'I', 'Z', 'b', '^'];

export function guardTerminal(parser: IParser): void {
  for (const command of IGNORED_COMMANDS) parser.registerOscHandler(command, () => true);
  for (const final of REPEATED)
    parser.registerCsiHandler({ final }, ([count]) => Number(count) > TERMINAL.mostColumns);
}
