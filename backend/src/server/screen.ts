// SPDX-License-Identifier: BSD-2-Clause
// The guest's terminal, emulated on the server. A tab can so be given the very screen, even that
// of a full-screen editor, and the guest's queries get one answer however many tabs there are.
import { SerializeAddon } from '@xterm/addon-serialize';
import { Terminal } from '@xterm/headless';
import { EventEmitter } from 'node:events';
import { SCROLLBACK } from './limits.ts';
import type { Size } from './protocol.ts';
import { busyMs, type Share } from './share.ts';
import { guardTerminal } from './terminal-guard.ts';

/** On a shared server, characters between looks at the time that they have taken. */
const SLICE = 512;

const FULL_RESET = '\x1bc';

export class Screen extends EventEmitter<{ output: [string]; resized: [Size]; answer: [string] }> {
  private readonly terminal = new Terminal({
    scrollback: SCROLLBACK,
    allowProposedApi: true,
    logLevel: 'off',
  });
  private readonly serializer = new SerializeAddon();

  constructor(private readonly share?: Share) {
    super();
    this.setMaxListeners(0);
    guardTerminal(this.terminal.parser);
    // REP can repeat a cell of any size. Tabs still show it, but a snapshot lacks the repeats.
    if (share) this.terminal.parser.registerCsiHandler({ final: 'b' }, () => true);
    this.terminal.loadAddon(this.serializer);
    this.terminal.onData((text) => this.emit('answer', text));
    this.terminal.onResize(() => this.emit('resized', this.size));
  }

  get size(): Size {
    return { rows: this.terminal.rows, columns: this.terminal.cols };
  }

  async write(text: string): Promise<void> {
    const size = this.share ? SLICE : text.length;
    for (let at = 0; at < text.length; at += size) {
      const milliseconds = await this.take(text.slice(at, at + size));
      await this.share?.spend(milliseconds);
    }
  }

  clear(): Promise<void> {
    return this.write(FULL_RESET);
  }

  resize({ rows, columns }: Size): void {
    this.terminal.resize(columns, rows);
  }

  /** Output that makes a new terminal of this size look the same. */
  snapshot(): string {
    return this.serializer.serialize();
  }

  /** Text is announced as it is taken in, so a snapshot and the output after it join exactly. */
  private take(text: string): Promise<number> {
    return new Promise((resolve) => {
      let started = 0;
      this.terminal.write('', () => (started = busyMs()));
      this.terminal.write(text, () => {
        this.emit('output', text);
        resolve(busyMs() - started);
      });
    });
  }
}
