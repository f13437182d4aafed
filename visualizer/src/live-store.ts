// SPDX-License-Identifier: BSD-2-Clause
// What the panels show of a live machine. It changes at most once a frame.
import type { Status } from '../../backend/src/server/protocol.ts';
import { initialState, type MachineState } from '../../trace/src/state.ts';
import type { Connection } from './connection.ts';

export interface View {
  status: Status | { phase: 'connecting' | 'disconnected' };
  state: MachineState;
}

export class LiveStore {
  private view: View = { status: { phase: 'connecting' }, state: initialState() };
  private changes: Partial<View> | undefined;
  private readonly subscribers = new Set<() => void>();

  constructor(private readonly connection: Connection) {
    connection.listen((notice) => {
      if (notice.type === 'state') this.change({ state: notice.state });
      else if (notice.type === 'status') this.change({ status: notice.status });
      else if (notice.type === 'disconnected') this.change({ status: { phase: 'disconnected' } });
    });
  }

  readonly current = (): View => this.view;

  readonly subscribe = (subscriber: () => void): (() => void) => {
    this.subscribers.add(subscriber);
    return () => this.subscribers.delete(subscriber);
  };

  private change(changes: Partial<View>): void {
    if (this.changes === undefined) requestAnimationFrame(() => this.publish());
    this.changes = { ...this.changes, ...changes };
  }

  /** A hidden tab gets no frames, and so asks for no more states. */
  private publish(): void {
    if (this.changes?.state) this.connection.send({ type: 'state-shown' });
    this.view = { ...this.view, ...this.changes };
    this.changes = undefined;
    this.subscribers.forEach((subscriber) => subscriber());
  }
}
