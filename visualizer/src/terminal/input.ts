// SPDX-License-Identifier: BSD-2-Clause
// Sends keys and pastes no faster than the machine takes them.
import { INPUT_IN_FLIGHT } from '../../../backend/src/server/limits.ts';
import type { Connection } from '../connection.ts';

export class Input {
  private waiting: Uint8Array[] = [];
  private inFlight = 0;

  constructor(private readonly connection: Connection) {}

  add(bytes: Uint8Array): void {
    if (!this.connection.isOpen) return;
    this.waiting.push(bytes);
    this.sendWhatFits();
  }

  taken(length: number): void {
    this.inFlight = Math.max(0, this.inFlight - length);
    this.sendWhatFits();
  }

  /** The rest of a paste must not be run by another shell than the one it was meant for. */
  dropWaiting(): void {
    this.waiting = [];
  }

  connectionLost(): void {
    this.dropWaiting();
    this.inFlight = 0;
  }

  private sendWhatFits(): void {
    while (this.inFlight < INPUT_IN_FLIGHT) {
      const bytes = this.waiting.shift();
      if (bytes === undefined) return;
      const part = bytes.subarray(0, INPUT_IN_FLIGHT - this.inFlight);
      if (part.length < bytes.length) this.waiting.unshift(bytes.subarray(part.length));
      this.inFlight += part.length;
      this.connection.sendInput(part);
    }
  }
}
