// SPDX-License-Identifier: BSD-2-Clause
// The HTTP server: a site's routes, and a WebSocket for each tab, all behind one gate.
import { createServer, type IncomingMessage } from 'node:http';
import { WebSocketServer, type WebSocket } from 'ws';
import { requireOwnPage, tokenOf } from './gate.ts';
import { LONGEST_MESSAGE } from './limits.ts';
import { listen, LOOPBACK } from './listen.ts';
import {
  asHttpError,
  respond,
  routeTo,
  targetOf,
  type Answer,
  type HttpError,
  type Route,
} from './routes.ts';
import { busyMs } from './share.ts';

/** What is served: one person's kit, or a class. To refuse, its functions throw an HttpError. */
export interface Site<Who> {
  /** These need no token. */
  open: Route[];
  routes: Route<Who>[];
  identify(token: string, method?: string): Who | Promise<Who>;
  /** Returns what serves that tab. */
  admit(who: Who, query: URLSearchParams): (socket: WebSocket) => void;
  /** Is told what a request has cost the thread. */
  spent?(who: Who, milliseconds: number): void;
  /** What the page is told of an error. */
  refusalFor?: (error: unknown) => HttpError;
  /** Is told where it is served, and returns the link to print. */
  opened(local: string, proxy?: URL): string | Promise<string>;
  close(): Promise<void>;
}

export interface Place {
  port?: number;
  listen?: string;
  origin?: URL;
}

export async function startServer<Who>(site: Site<Who>, place: Place) {
  const { refusalFor = asHttpError } = site;

  async function answerTo(request: IncomingMessage): Promise<Answer> {
    requireOwnPage(request, place.origin);
    if (site.open.some(({ path }) => path.test(targetOf(request).path)))
      return routeTo(site.open, request, undefined);
    const who = await site.identify(tokenOf(request), request.method);
    const started = busyMs();
    const answer = routeTo(site.routes, request, who);
    site.spent?.(who, busyMs() - started);
    return answer;
  }

  const admitted = new WeakMap<IncomingMessage, (socket: WebSocket) => void>();
  async function admit(request: IncomingMessage): Promise<void> {
    requireOwnPage(request, place.origin);
    admitted.set(
      request,
      site.admit(await site.identify(tokenOf(request), request.method), targetOf(request).query),
    );
  }

  const http = createServer(
    (request, response) => void respond(response, () => answerTo(request), refusalFor),
  );
  const port = await listen(http, place.port, place.listen);
  const sockets = new WebSocketServer({
    server: http,
    path: '/socket',
    maxPayload: LONGEST_MESSAGE,
    // Browsers send no pings, and answers that nobody reads would pile up.
    autoPong: false,
    verifyClient: ({ req }, decide) =>
      void admit(req).then(
        () => decide(true),
        (error: unknown) => {
          const { status, message } = refusalFor(error);
          decide(false, status, message);
        },
      ),
  });
  sockets.on('connection', (socket, request) => admitted.get(request)?.(socket));

  return {
    local: `http://${LOOPBACK}:${port}/`,
    close(): void {
      http.close().closeAllConnections();
      for (const socket of sockets.clients) socket.terminate();
    },
  };
}
