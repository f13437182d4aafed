// SPDX-License-Identifier: BSD-2-Clause
// The HTTP server: the page, and a WebSocket for each tab, all behind one gate.
import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';
import type { DataFolder } from './data-folder.ts';
import { Gate } from './gate.ts';
import { labRoutes } from './lab-routes.ts';
import { LONGEST_MESSAGE } from './limits.ts';
import { listen, LOOPBACK } from './listen.ts';
import { pageRoutes } from './page.ts';
import { route } from './routes.ts';
import { serveTab } from './tab.ts';
import { Workbench, type Board } from './workbench.ts';

/** Each tab is sent every event. */
const MOST_TABS = 16;

export interface ServerOptions {
  port?: number;
  listen?: string;
  origin?: URL;
  data: DataFolder;
  board: () => Promise<Board>;
}

export interface RunningServer {
  /** With the token. */
  address: string;
  close(): Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const gate = new Gate(options.origin);
  const stopping = new AbortController();
  const routes = [...(await pageRoutes(gate.token)), ...labRoutes(options.data, stopping.signal)];
  const workbench = new Workbench(options.board);

  const http = createServer((request, response) => void route(routes, gate, request, response));
  const port = await listen(http, options.port, options.listen);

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
      stopping.abort();
      http.close().closeAllConnections();
      for (const socket of sockets.clients) socket.terminate();
      await workbench.close();
    },
  };
}
