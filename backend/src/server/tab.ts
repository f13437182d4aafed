// SPDX-License-Identifier: BSD-2-Clause
// Serves one tab's WebSocket until it closes.
import { on } from 'node:events';
import type { WebSocket } from 'ws';
import { causeOf } from '../errors.ts';
import { HistoryFeed } from './history-feed.ts';
import { INPUT_IN_FLIGHT } from './limits.ts';
import { parseTabMessage, type ServerMessage, type TabMessage } from './protocol.ts';
import { ScreenFeed } from './screen-feed.ts';
import { busyMs } from './share.ts';
import type { Workbench } from './workbench.ts';

/** Proxies commonly drop a connection that has been idle for 60 s. */
const PING_INTERVAL_MS = 20_000;
/** Only a tab that claims to have taken what it has not read can get this far behind. */
const MOST_UNSENT = 16 * 2 ** 20;
/** So that Ctrl-C does not wait behind the flood that it is to end. */
const CREDIT_MS = 1000;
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

export interface Seat {
  workbench: Workbench;
  /** A tab has come. With `anew`, it asks for another machine. */
  start(anew: boolean): void;
  /** Its owner has done something. */
  used?(): void;
}

/** What only keeps a tab's own picture going. */
const PASSIVE = ['output-shown', 'events-taken'];

/** A `watcher` is named to the machine's owner, and can change nothing. */
export function serveTab(socket: WebSocket, seat: Seat, watcher?: string): void {
  const { workbench } = seat;
  const stopWatching = watcher === undefined ? undefined : workbench.watch(watcher);
  let feeds: { screen: ScreenFeed; history: HistoryFeed } | undefined;
  let inputInFlight = 0;
  const write = (data: string | Uint8Array): void =>
    socket.bufferedAmount > MOST_UNSENT ? socket.terminate() : socket.send(data);
  const send = (message: ServerMessage): void => write(JSON.stringify(message));
  const sendStatus = (): void => {
    const { status, breakOn, watchers } = workbench;
    send({ type: 'status', status, breakOn, watchers: [...new Set(watchers)] });
  };

  function attach(): void {
    if (watcher === undefined) seat.start(false);
    workbench.on('status', sendStatus);
    sendStatus();
    feeds = {
      screen: new ScreenFeed(workbench.screen, send),
      history: new HistoryFeed(workbench, send, write),
    };
  }

  function takeInput(bytes: Buffer): void {
    if (watcher !== undefined) return;
    seat.used?.();
    inputInFlight += bytes.length;
    if (inputInFlight > INPUT_IN_FLIGHT) throw new Error('More input than the machine has taken.');
    workbench.type(bytes, () => {
      inputInFlight -= bytes.length;
      send({ type: 'input-taken', length: bytes.length });
    });
  }

  function obey(message: TabMessage | undefined): void {
    if (message !== undefined && !PASSIVE.includes(message.type)) {
      if (watcher === undefined) seat.used?.();
      else return feeds === undefined ? attach() : undefined;
    }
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
        return seat.start(true);
      case undefined:
        throw new Error('Not a message of this protocol.');
    }
  }

  /** A tab that has overspent its share is not read until that is paid. */
  async function takeMessages(): Promise<void> {
    const messages = on(socket, 'message', { close: ['close'], highWaterMark: 16 });
    for await (const [data, isBinary] of messages as AsyncIterable<[Buffer, boolean]>) {
      const started = busyMs();
      if (isBinary) takeInput(data);
      else obey(parseTabMessage(data.toString()));
      await workbench.allowance?.share.spend(busyMs() - started, CREDIT_MS);
    }
  }

  keepAlive(socket);
  // The library has already closed the socket, with a code that says why.
  socket.on('error', () => undefined);
  // What was sent before the socket closed still counts.
  void takeMessages()
    .catch((error: unknown) => {
      socket.close(POLICY_VIOLATION, causeOf(error).slice(0, 40));
      socket.resume();
    })
    .finally(() => {
      workbench.off('status', sendStatus);
      stopWatching?.();
      feeds?.screen.close();
      feeds?.history.close();
    });
}
