// SPDX-License-Identifier: BSD-2-Clause
// The HTTP server: the page, and a WebSocket for each tab, all behind one gate.
import { createServer, type ServerResponse } from 'node:http';
import { WebSocketServer } from 'ws';
import { Gate, targetOf, type Refusal } from './gate.ts';
import { LONGEST_MESSAGE } from './limits.ts';
import { listen, LOOPBACK } from './listen.ts';
import { HEADERS, loadPage, type PageFile } from './page.ts';
import { serveTab } from './tab.ts';
import { Workbench, type Board } from './workbench.ts';

/** Each tab costs a copy of the state, twenty times a second. */
const MOST_TABS = 16;

export interface ServerOptions {
  port?: number;
  origin?: URL;
  board: () => Promise<Board>;
}

export interface RunningServer {
  /** With the token. */
  address: string;
  close(): Promise<void>;
}

function answer(response: ServerResponse, status: number, { type, body }: PageFile): void {
  response.writeHead(status, { ...HEADERS, 'Content-Type': `${type}; charset=utf-8` }).end(body);
}

function refuse(response: ServerResponse, { status, message }: Refusal): void {
  answer(response, status, { type: 'text/plain', body: `${message}\n` });
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const gate = new Gate(options.origin);
  const page = await loadPage(gate.token);
  const workbench = new Workbench(options.board);

  const http = createServer((request, response) => {
    const refusal = gate.refusalOf(request);
    const file = page.get(targetOf(request).path);
    if (refusal !== undefined) refuse(response, refusal);
    else if (file === undefined)
      refuse(response, { status: 404, message: 'There is no such page.' });
    else if (request.method === 'GET' || request.method === 'HEAD') answer(response, 200, file);
    else refuse(response.setHeader('Allow', 'GET, HEAD'), { status: 405, message: 'Use GET.' });
  });
  const port = await listen(http, options.port);

  const sockets: WebSocketServer = new WebSocketServer({
    server: http,
    path: '/socket',
    maxPayload: LONGEST_MESSAGE,
    verifyClient({ req }, decide) {
      const refusal = gate.refusalOf(req);
      if (refusal !== undefined) decide(false, refusal.status, refusal.message);
      else decide(sockets.clients.size < MOST_TABS, 503, 'Too many tabs are open.');
    },
  });
  sockets.on('connection', (socket) => serveTab(socket, workbench));

  return {
    address: `http://${LOOPBACK}:${port}/?token=${gate.token}`,
    async close() {
      http.close().closeAllConnections();
      for (const socket of sockets.clients) socket.terminate();
      await workbench.close();
    },
  };
}
