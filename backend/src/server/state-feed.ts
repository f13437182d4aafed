// SPDX-License-Identifier: BSD-2-Clause
// Sends the machine's state to one tab, one copy at a time. A slow or hidden tab skips pictures
// but no events: each picture sums up all of them.
import type { ServerMessage } from './protocol.ts';
import type { Workbench } from './workbench.ts';

/** Quick enough to look live, and leaves a small host's cores to the machine. */
const LEAST_INTERVAL_MS = 50;

export class StateFeed {
  private changed = true;
  private inFlight = false;
  private resting: NodeJS.Timeout | undefined;

  constructor(
    private readonly workbench: Workbench,
    private readonly send: (message: ServerMessage) => void,
  ) {
    workbench.on('state', this.onChange);
    this.sendIfDue();
  }

  shown(): void {
    this.inFlight = false;
    this.sendIfDue();
  }

  close(): void {
    this.workbench.off('state', this.onChange);
    clearTimeout(this.resting);
  }

  private readonly onChange = (): void => {
    this.changed = true;
    this.sendIfDue();
  };

  private sendIfDue(): void {
    if (!this.changed || this.inFlight || this.resting !== undefined) return;
    this.changed = false;
    this.inFlight = true;
    this.send({ type: 'state', state: this.workbench.state });
    this.resting = setTimeout(() => {
      this.resting = undefined;
      this.sendIfDue();
    }, LEAST_INTERVAL_MS);
  }
}
