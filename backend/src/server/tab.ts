// SPDX-License-Identifier: BSD-2-Clause
// Serves one tab's WebSocket until it closes.
import type { WebSocket } from 'ws';
import { HistoryFeed } from './history-feed.ts';
import { INPUT_IN_FLIGHT } from './limits.ts';
import { parseTabMessage, type ServerMessage, type TabMessage } from './protocol.ts';
import { ScreenFeed } from './screen-feed.ts';
import type { Workbench } from './workbench.ts';

/** Proxies commonly drop a connection that has been idle for 60 s. */
const PING_INTERVAL_MS = 20_000;
const POLICY_VIOLATION = 1008;

/** Also ends a connection whose other end has gone without a word. */
function keepAlive(socket: WebSocket): void {
  let answered = true;
  const timer = setInterval(() => {
    if (answered) socket.ping();
    else socket.terminate();
    answered = false;
  }, PING_INTERVAL_MS);
  socket.on('pong', () => (answered = true)).on('close', () => clearInterval(timer));
}

export function serveTab(socket: WebSocket, workbench: Workbench): void {
  let feeds: { screen: ScreenFeed; history: HistoryFeed } | undefined;
  let inputInFlight = 0;
  const send = (message: ServerMessage): void => socket.send(JSON.stringify(message));
  const sendStatus = (): void =>
    send({ type: 'status', status: workbench.status, breakOn: workbench.breakOn });

  function attach(): void {
    workbench.startOnce();
    workbench.on('status', sendStatus);
    sendStatus();
    feeds = {
      screen: new ScreenFeed(workbench.screen, send),
      history: new HistoryFeed(workbench, send, (bytes) => socket.send(bytes)),
    };
  }

  function takeInput(bytes: Buffer): void {
    inputInFlight += bytes.length;
    if (inputInFlight > INPUT_IN_FLIGHT)
      return socket.close(POLICY_VIOLATION, 'More input than the machine has taken.');
    workbench.type(bytes, () => {
      inputInFlight -= bytes.length;
      send({ type: 'input-taken', length: bytes.length });
    });
  }

  function obey(message: TabMessage | undefined): void {
    switch (message?.type) {
      case 'resize':
        workbench.screen.resize(message);
        if (feeds === undefined) attach();
        return;
      case 'output-shown':
        return feeds?.screen.shown(message.length);
      case 'events-taken':
        return feeds?.history.taken(message.length);
      case 'pause':
        return workbench.stepper?.pause();
      case 'resume':
        return workbench.stepper?.resume(message.until);
      case 'break-on':
        return workbench.setBreakpoint(message.query);
      case 'restart':
        return workbench.restart();
      case undefined:
        return socket.close(POLICY_VIOLATION, 'Not a message of this protocol.');
    }
  }

  keepAlive(socket);
  socket.on('message', (data: Buffer, isBinary) => {
    if (socket.readyState !== socket.OPEN) return;
    if (isBinary) takeInput(data);
    else obey(parseTabMessage(data.toString()));
  });
  // The library has already closed the socket, with a code that says why.
  socket.on('error', () => undefined);
  socket.on('close', () => {
    workbench.off('status', sendStatus);
    feeds?.screen.close();
    feeds?.history.close();
  });
}
