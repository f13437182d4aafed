// SPDX-License-Identifier: BSD-2-Clause
// An xterm.js terminal that mirrors the server's.
import { FitAddon } from '@xterm/addon-fit';
import { Terminal } from '@xterm/xterm';
import { SCROLLBACK, TERMINAL } from '../../../backend/src/server/limits.ts';
import { guardTerminal } from '../../../backend/src/server/terminal-guard.ts';
import { watched } from '../address.ts';
import type { Connection, Notice } from '../connection.ts';
import { Input } from './input.ts';

const FONT = { fontSize: 12, fontFamily: '"JetBrains Mono", monospace' };
export const TERMINAL_FONT = `${FONT.fontSize}px ${FONT.fontFamily}`;

/** Dark in both themes: programs choose their colours for a dark terminal. */
const THEME = { background: '#14181f', foreground: '#dfe4ec', selectionBackground: '#3a4658' };

/** The server's terminal answers these. A second answer would show as typing. */
function ignoreQueries({ parser }: Terminal): void {
  const queries = [
    { final: 'c' },
    { prefix: '>', final: 'c' },
    { final: 'n' },
    { prefix: '?', final: 'n' },
    { intermediates: '$', final: 'p' },
    { prefix: '?', intermediates: '$', final: 'p' },
  ];
  for (const query of queries) parser.registerCsiHandler(query, () => true);
  parser.registerDcsHandler({ intermediates: '$', final: 'q' }, () => true);
}

const clamp = (value: number, least: number, most: number): number =>
  Math.min(Math.max(value || least, least), most);

export class GuestTerminal {
  private readonly terminal = new Terminal({
    ...FONT,
    lineHeight: 1.1,
    theme: THEME,
    scrollback: SCROLLBACK,
    minimumContrastRatio: 4.5,
    logLevel: 'off',
    disableStdin: watched !== null,
  });
  private readonly fit = new FitAddon();
  private readonly observer = new ResizeObserver(() => {
    this.openOnceShown();
    this.askForSize();
  });
  private readonly input: Input;
  private readonly stopListening: () => void;

  constructor(
    private readonly element: HTMLElement,
    private readonly connection: Connection,
  ) {
    const { terminal } = this;
    this.input = new Input(connection);
    terminal.loadAddon(this.fit);
    this.openOnceShown();
    ignoreQueries(terminal);
    guardTerminal(terminal.parser);

    terminal.attachCustomKeyEventHandler(({ key, shiftKey }) => !(key === 'Tab' && shiftKey));
    terminal.onData((text) => this.type(text));
    terminal.onBinary((text) =>
      this.input.add(Uint8Array.from(text, (byte) => byte.charCodeAt(0))),
    );
    this.observer.observe(element);
    this.stopListening = connection.listen((notice) => this.take(notice));
  }

  type(text: string): void {
    this.input.add(new TextEncoder().encode(text));
  }

  focus(): void {
    this.terminal.focus();
  }

  dispose(): void {
    this.stopListening();
    this.observer.disconnect();
    this.terminal.dispose();
  }

  /** Opening is slow, and until then it takes output all the same. */
  private openOnceShown(): void {
    const { terminal, element } = this;
    if (terminal.element || element.offsetHeight === 0) return;
    terminal.open(element);
    // Of several tabs, the one in use sets the size.
    terminal.textarea?.addEventListener('focus', () => this.askForSize());
  }

  private askForSize(): void {
    // While another view hides it, it keeps its size.
    const { rows, cols } =
      (this.element.offsetHeight > 0 && this.fit.proposeDimensions()) || this.terminal;
    this.connection.send({
      type: 'resize',
      rows: clamp(rows, TERMINAL.leastRows, TERMINAL.mostRows),
      columns: clamp(cols, TERMINAL.leastColumns, TERMINAL.mostColumns),
    });
  }

  private take(notice: Notice): void {
    switch (notice.type) {
      case 'connected':
        return this.askForSize();
      case 'disconnected':
        return this.input.connectionLost();
      case 'status':
        if (notice.status.phase === 'booting' || notice.status.phase === 'ended')
          this.input.dropWaiting();
        return;
      case 'input-taken':
        return this.input.taken(notice.length);
      case 'screen':
        this.afterOutput(() => {
          this.terminal.reset();
          this.terminal.resize(notice.columns, notice.rows);
        });
        return this.show(notice.text);
      case 'output':
        return this.show(notice.text);
      case 'resized':
        return this.afterOutput(() => this.terminal.resize(notice.columns, notice.rows));
    }
  }

  private show(text: string): void {
    this.terminal.write(text, () =>
      this.connection.send({ type: 'output-shown', length: text.length }),
    );
  }

  /** Writes are queued, and what was written for one size must not be laid out at another. */
  private afterOutput(action: () => void): void {
    this.terminal.write('', action);
  }
}
