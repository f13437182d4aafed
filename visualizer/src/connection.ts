// SPDX-License-Identifier: BSD-2-Clause
// The WebSocket to the server. It connects again by itself when it is lost.
import type { ServerMessage, TabMessage } from '../../backend/src/server/protocol.ts';
import { searchWith } from './server.ts';

const RETRY_MS = 1000;

export type Notice =
  | ServerMessage
  | { type: 'events'; bytes: Uint8Array }
  | { type: 'connected' }
  | { type: 'disconnected' };

/** Relative to the page, so that a proxy may serve both under any path. */
function socketAddress(): URL {
  const address = new URL(`socket?${searchWith().toString()}`, location.href);
  address.protocol = address.protocol.replace('http', 'ws');
  return address;
}

export class Connection {
  private readonly listeners = new Set<(notice: Notice) => void>();
  private socket = this.connect();

  get isOpen(): boolean {
    return this.socket.readyState === WebSocket.OPEN;
  }

  /** Returns a function that ends the listening. */
  listen(listener: (notice: Notice) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  send(message: TabMessage): void {
    if (this.isOpen) this.socket.send(JSON.stringify(message));
  }

  sendInput(bytes: Uint8Array): void {
    if (this.isOpen) this.socket.send(bytes);
  }

  private connect(): WebSocket {
    const tell = (notice: Notice): void => this.listeners.forEach((listener) => listener(notice));
    const socket = new WebSocket(socketAddress());
    socket.onopen = () => tell({ type: 'connected' });
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) =>
      tell(
        typeof data === 'string'
          ? (JSON.parse(data) as ServerMessage)
          : { type: 'events', bytes: new Uint8Array(data) },
      );
    socket.onclose = () => {
      tell({ type: 'disconnected' });
      setTimeout(() => (this.socket = this.connect()), RETRY_MS);
    };
    return socket;
  }
}
