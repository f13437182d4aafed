// SPDX-License-Identifier: BSD-2-Clause
// A tab without a browser: it speaks the page's protocol, and keeps all that it is sent.
import { once } from 'node:events';
import { expect } from 'vitest';
import { WebSocket } from 'ws';
import type { ServerMessage, TabMessage } from '../../backend/src/server/protocol.ts';
import { PATIENTLY } from './up.ts';

export const socketAddress = (page: URL) => `ws://${page.host}/socket${page.search}`;

export class Tab {
  readonly messages: ServerMessage[] = [];
  text = '';
  private unshown = 0;

  private constructor(
    readonly socket: WebSocket,
    private hidden: boolean,
  ) {
    socket.on('message', (data) => {
      const message: ServerMessage = JSON.parse(String(data));
      this.messages.push(message);
      if (message.type === 'screen') this.text = '';
      if ('text' in message) {
        this.text += message.text;
        this.unshown += message.text.length;
      }
      if (!this.hidden) this.show(message.type === 'state');
    });
  }

  /** A hidden tab shows nothing until it is revealed. */
  static async open(page: URL, { hidden = false } = {}) {
    const tab = new Tab(new WebSocket(socketAddress(page)), hidden);
    await once(tab.socket, 'open');
    tab.send({ type: 'resize', rows: 24, columns: 200 });
    return tab;
  }

  all<Type extends ServerMessage['type']>(type: Type) {
    return this.messages.filter(
      (message): message is Extract<ServerMessage, { type: Type }> => message.type === type,
    );
  }

  get state() {
    return this.all('state').at(-1)?.state;
  }

  get status() {
    return this.all('status').at(-1)?.status;
  }

  send(message: TabMessage) {
    this.socket.send(JSON.stringify(message));
  }

  type(line: string) {
    this.socket.send(Buffer.from(`${line}\n`));
  }

  async sees(text: string) {
    await expect.poll(() => this.text.includes(text), PATIENTLY).toBe(true);
  }

  reveal() {
    this.hidden = false;
    this.show(true);
  }

  private show(state: boolean) {
    if (state) this.send({ type: 'state-shown' });
    if (this.unshown > 0) this.send({ type: 'output-shown', length: this.unshown });
    this.unshown = 0;
  }
}
