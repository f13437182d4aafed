// SPDX-License-Identifier: BSD-2-Clause
// One student's share of the server's one thread. Their machine and their tabs wait when they have
// overspent it, so a flood slows nobody else.
import { setTimeout as sleep } from 'node:timers/promises';

const PART = 1 / 20;
/** What may be spent at once, after a rest. */
const BURST_MS = 100;

/** The clock for what is spent. It stands still while a busy host runs something else. */
export function busyMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export class Share {
  /** When all that was spent has been earned. */
  private paidAt = 0;

  get debtMs(): number {
    return this.paidAt - performance.now();
  }

  /** It waits only for debt beyond `creditMs`. */
  async spend(milliseconds: number, creditMs = 0): Promise<void> {
    const now = performance.now();
    this.paidAt = Math.max(this.paidAt, now - BURST_MS / PART) + milliseconds / PART;
    const wait = this.paidAt - now - creditMs;
    if (wait > 0) await sleep(wait, undefined, { ref: false });
  }
}
