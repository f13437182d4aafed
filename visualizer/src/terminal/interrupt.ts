// SPDX-License-Identifier: BSD-2-Clause
// Gets the shell back to its prompt. What is typed sooner is dropped, or read by the old command.
import type { Live } from '../machine/live.ts';

const CTRL_C = '\x03';
const PROMPT = /root@desc:.*# /;
/** The user may have changed the prompt. */
const LONGEST_WAIT_MS = 10_000;

export function interrupt(live: Live): Promise<void> {
  return new Promise((resolve) => {
    let shown = '';
    const timer = setTimeout(done, LONGEST_WAIT_MS);
    const stopListening = live.connection.listen((notice) => {
      if (notice.type !== 'output') return;
      shown = shown.slice(-1000) + notice.text;
      if (PROMPT.test(shown)) done();
    });
    function done(): void {
      clearTimeout(timer);
      stopListening();
      resolve();
    }
    live.type(CTRL_C);
  });
}
