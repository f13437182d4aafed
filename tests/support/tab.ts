// SPDX-License-Identifier: BSD-2-Clause
// A tab without a browser: it speaks the page's protocol, and keeps all that it is sent.
import { once } from 'node:events';
import { expect } from 'vitest';
import { WebSocket } from 'ws';
import type { ServerMessage, TabMessage } from '../../backend/src/server/protocol.ts';
import { Framer } from '../../trace/src/decoder.ts';
import { History } from '../../trace/src/history.ts';

export const socketAddress = (page: URL) => `ws://${page.host}/socket${page.search}`;

export class Tab {
  readonly messages: ServerMessage[] = [];
  text = '';
  history = new History();
  bytesOfEvents = 0;
  private unshown = 0;
  private untaken = 0;

  private constructor(
    readonly socket: WebSocket,
    private hidden: boolean,
  ) {
    socket.on('message', (data: Buffer, isBinary) => {
      if (isBinary) return this.takeEvents(data);
      const message: ServerMessage = JSON.parse(String(data));
      this.messages.push(message);
      if (message.type === 'history') this.history = new History();
      if (message.type === 'segment') this.history.beginSegment(message.first, message.state);
      if (message.type === 'screen') this.text = '';
      if ('text' in message) {
        this.text += message.text;
        this.unshown += message.text.length;
      }
      if (!this.hidden) this.show();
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
    return this.history.stateAt(this.history.end - 1);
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
    await expect.poll(() => this.text.includes(text)).toBe(true);
  }

  reveal() {
    this.hidden = false;
    this.show();
  }

  private takeEvents(bytes: Buffer) {
    new Framer().push(bytes, (view, start) => this.history.add(view, start));
    this.bytesOfEvents += bytes.length;
    this.untaken += bytes.length;
    if (!this.hidden) this.show();
  }

  private show() {
    if (this.untaken > 0) this.send({ type: 'events-taken', length: this.untaken });
    if (this.unshown > 0) this.send({ type: 'output-shown', length: this.unshown });
    this.unshown = this.untaken = 0;
  }
}
