// SPDX-License-Identifier: BSD-2-Clause
// Sends the machine's history to one tab, as fast as the tab takes it. The tab only stores it, so
// it keeps up with any machine; one that a slow link leaves behind starts again from the newest.
import type { History } from '../../../trace/src/history.ts';
import { EVENTS_IN_FLIGHT } from './limits.ts';
import type { ServerMessage } from './protocol.ts';
import type { Workbench } from './workbench.ts';

export class HistoryFeed {
  private history: History | undefined;
  private next = 0;
  private inFlight = 0;

  constructor(
    private readonly workbench: Workbench,
    private readonly send: (message: ServerMessage) => void,
    private readonly sendBytes: (bytes: Uint8Array) => void,
  ) {
    workbench.on('events', this.sendWhatFits);
    this.sendWhatFits();
  }

  taken(length: number): void {
    this.inFlight = Math.max(0, this.inFlight - length);
    this.sendWhatFits();
  }

  close(): void {
    this.workbench.off('events', this.sendWhatFits);
  }

  private readonly sendWhatFits = (): void => {
    const { boot, recorder } = this.workbench.recording;
    const { history } = recorder;
    if (this.inFlight >= EVENTS_IN_FLIGHT) return;
    if (history !== this.history || this.next < history.first) {
      // A new tab starts a little way in, or a busy machine would forget that part first.
      const wanted =
        history === this.history
          ? history.end - 1
          : history.first && (7 * history.first + history.end) / 8;
      this.next = history.end === 0 ? 0 : history.segmentOf(Math.floor(wanted)).first;
      this.history = history;
      this.send({ type: 'history', boot });
    }
    while (this.next < history.end && this.inFlight < EVENTS_IN_FLIGHT) {
      const segment = history.segmentOf(this.next);
      const bytes = segment.bytesFrom(this.next);
      if (this.next === segment.first)
        this.send({ type: 'segment', first: segment.first, state: segment.state });
      this.sendBytes(bytes);
      this.inFlight += bytes.length;
      this.next = segment.first + segment.count;
    }
  };
}
