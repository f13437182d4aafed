// SPDX-License-Identifier: BSD-2-Clause
// From a request to its answer, with the headers that go with every one.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { causeOf } from '../errors.ts';

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // xterm.js and CodeMirror write their own style sheets. No directive lets one fetch from another host.
  "style-src 'self' 'unsafe-inline'",
  'font-src data:',
  'img-src data:',
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
];

const HEADERS = {
  'Content-Security-Policy': POLICY.join('; '),
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  // The token is in the address.
  'Referrer-Policy': 'no-referrer',
  'Cache-Control': 'no-store',
};

const UNREAD_MS = 60_000;

export interface Answer {
  type: string;
  body: string | Buffer | Readable;
}

/** `Who` is what the request's token has shown. */
export interface Route<Who = unknown> {
  method: 'GET' | 'PUT' | 'POST';
  /** Its groups are the handler's arguments. */
  path: RegExp;
  handle: (parts: string[], request: IncomingMessage, who: Who) => Answer | Promise<Answer>;
}

export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function targetOf(request: IncomingMessage): { path: string; query: URLSearchParams } {
  const [path = '', query] = (request.url ?? '').split('?', 2);
  return { path, query: new URLSearchParams(query) };
}

export const json = (value: unknown): Answer => ({
  type: 'application/json',
  body: JSON.stringify(value ?? null),
});

export async function bodyOf(request: IncomingMessage, most: number): Promise<Buffer> {
  const length = Number(request.headers['content-length']);
  if (!(length <= most))
    throw new HttpError(413, `Send at most ${most / 1024} KiB, with its length.`);
  return Buffer.concat((await request.toArray()) as Buffer[]);
}

export const healthRoute = (isWell: () => Promise<boolean>): Route => ({
  method: 'GET',
  path: /^\/health$/,
  async handle() {
    if (!(await isWell())) throw new HttpError(503, 'Not well: see the log.');
    return { type: 'text/plain', body: 'Well.\n' };
  },
});

export function routeTo<Who>(
  routes: Route<Who>[],
  request: IncomingMessage,
  who: Who,
): Answer | Promise<Answer> {
  const { path } = targetOf(request);
  const there = routes.filter((each) => each.path.test(path));
  if (there.length === 0) throw new HttpError(404, 'There is no such page.');
  const found = there.find(({ method }) => method === request.method?.replace('HEAD', 'GET'));
  if (found === undefined)
    throw new HttpError(405, `Use ${there.map(({ method }) => method).join(' or ')}.`);
  return found.handle(found.path.exec(path)?.slice(1) ?? [], request, who);
}

export const asHttpError = (error: unknown): HttpError =>
  error instanceof HttpError ? error : new HttpError(500, causeOf(error));

export async function respond(
  response: ServerResponse,
  find: () => Answer | Promise<Answer>,
  refusalFor = asHttpError,
): Promise<void> {
  let answer: Answer;
  try {
    answer = await find();
  } catch (error) {
    const { status, message } = refusalFor(error);
    response.statusCode = status;
    answer = { type: 'text/plain', body: `${message}\n` };
  }
  response.writeHead(response.statusCode, {
    ...HEADERS,
    'Content-Type': `${answer.type}; charset=utf-8`,
  });
  // An answer that nobody reads must not stay in memory.
  response.setTimeout(UNREAD_MS, () => response.destroy());
  if (answer.body instanceof Readable) await pipeline(answer.body, response).catch(() => undefined);
  else response.end(answer.body);
}
