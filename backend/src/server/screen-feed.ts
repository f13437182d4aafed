// SPDX-License-Identifier: BSD-2-Clause
// Sends the terminal to one tab, as fast as the tab shows it. Nothing queues for a tab that falls
// behind: when it has shown what it has, it is given the whole screen as that is by then.
import { OUTPUT_IN_FLIGHT } from './limits.ts';
import type { ServerMessage, Size } from './protocol.ts';
import type { Screen } from './screen.ts';

export class ScreenFeed {
  private inFlight = 0;
  private behind = false;

  constructor(
    private readonly screen: Screen,
    private readonly send: (message: ServerMessage) => void,
  ) {
    screen.on('output', this.onOutput).on('resized', this.onResized);
    this.sendScreen();
  }

  shown(length: number): void {
    this.inFlight = Math.max(0, this.inFlight - length);
    if (this.behind && this.inFlight === 0) this.sendScreen();
  }

  close(): void {
    this.screen.off('output', this.onOutput).off('resized', this.onResized);
  }

  private sendScreen(): void {
    const text = this.screen.snapshot();
    this.behind = false;
    this.inFlight += text.length;
    this.send({ type: 'screen', text, ...this.screen.size });
  }

  private readonly onOutput = (text: string): void => {
    this.behind ||= this.inFlight >= OUTPUT_IN_FLIGHT;
    if (this.behind) return;
    this.inFlight += text.length;
    this.send({ type: 'output', text });
  };

  private readonly onResized = (size: Size): void => {
    if (!this.behind) this.send({ type: 'resized', ...size });
  };
}
