// SPDX-License-Identifier: BSD-2-Clause
// A student at a terminal, without a browser: it takes all that a tab is sent, and times each key's echo.
import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import type { ServerMessage, TabMessage } from '../backend/src/server/protocol.ts';

const KEY_MS = 200;
const PROMPT = /root@desc:\S+# /;

export class Typist {
  readonly echoes: number[] = [];
  private text = '';
  private readonly news = new EventEmitter();
  private readonly socket;

  constructor(link: URL) {
    this.socket = new WebSocket(`ws://${link.host}/socket${link.search}`);
    this.socket.on('open', () => this.send({ type: 'resize', rows: 24, columns: 120 }));
    this.socket.on('message', (data: Buffer, isBinary) => {
      if (isBinary) return this.send({ type: 'events-taken', length: data.length });
      const message = JSON.parse(String(data)) as ServerMessage;
      if (message.type === 'status' && message.status.phase === 'ended')
        throw new Error(message.status.reason);
      if (!('text' in message)) return;
      this.text += message.text;
      this.send({ type: 'output-shown', length: message.text.length });
      this.news.emit('text');
    });
  }

  async prompt(): Promise<void> {
    while (!PROMPT.test(this.text)) await once(this.news, 'text');
  }

  /** Returns how many milliseconds the command took. */
  async enter(command: string): Promise<number> {
    const started = performance.now();
    this.press(`${command}\n`);
    await this.prompt();
    return performance.now() - started;
  }

  async type(command: string): Promise<number> {
    for (const key of command) {
      const started = performance.now();
      this.press(key);
      while (!this.text.includes(key)) await once(this.news, 'text');
      this.echoes.push(performance.now() - started);
      await sleep(Math.max(0, started + KEY_MS - performance.now()));
    }
    return this.enter('');
  }

  close(): void {
    this.socket.terminate();
  }

  private press(keys: string): void {
    this.text = '';
    this.socket.send(Buffer.from(keys));
  }

  private send(message: TabMessage): void {
    this.socket.send(JSON.stringify(message));
  }
}
