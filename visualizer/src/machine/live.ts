// SPDX-License-Identifier: BSD-2-Clause
// The server's machine: its status, and its events as they come.
import type { Status } from '../../../backend/src/server/protocol.ts';
import { Framer } from '../../../trace/src/decoder.ts';
import type { Connection, Notice } from '../connection.ts';
import { Store } from '../store.ts';
import { newRun } from './run.ts';

/** Quick enough to look live, and leaves a small host's cores to the machine. */
const LEAST_INTERVAL_MS = 30;

export class Live extends Store {
  status: Status | { phase: 'connecting' | 'disconnected' } = { phase: 'connecting' };
  breakOn = '';
  watchers: string[] = [];
  run = newRun('machine');
  /** Types into the shell. */
  type: (text: string) => void = () => undefined;
  private readonly framer = new Framer();
  private due = false;
  private lastTold = 0;

  constructor(readonly connection: Connection) {
    super();
    connection.listen((notice) => this.take(notice));
  }

  get isOn(): boolean {
    return ['booting', 'running', 'paused'].includes(this.status.phase);
  }

  typeWith(type: Live['type']): void {
    this.type = type;
  }

  private take(notice: Notice): void {
    switch (notice.type) {
      case 'status':
        [this.status, this.breakOn, this.watchers] = [
          notice.status,
          notice.breakOn,
          notice.watchers,
        ];
        return this.changed();
      case 'disconnected':
        this.status = { phase: 'disconnected' };
        return this.changed();
      case 'history':
        this.run = newRun('machine', { boot: notice.boot });
        return this.changed();
      case 'segment':
        return this.run.history.beginSegment(notice.first, notice.state);
      case 'events':
        this.framer.push(notice.bytes, (view, start) => this.run.history.add(view, start));
        this.connection.send({ type: 'events-taken', length: notice.bytes.length });
        return this.tellSoon();
    }
  }

  /** A hidden tab gets no frames, and so draws nothing. */
  private tellSoon(): void {
    if (this.due) return;
    this.due = true;
    const tell = (): void => {
      [this.due, this.lastTold] = [false, performance.now()];
      this.changed();
    };
    setTimeout(
      () => requestAnimationFrame(tell),
      this.lastTold + LEAST_INTERVAL_MS - performance.now(),
    );
  }
}
