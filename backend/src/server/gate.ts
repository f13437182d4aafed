// SPDX-License-Identifier: BSD-2-Clause
// Decides which requests are let in. There is no cookie: a browser would send one to every other
// port of this host too.
import { createHash, randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { HttpError, targetOf } from './routes.ts';

/** With any port, which an SSH tunnel may change. Another name may be a DNS rebinding attack. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export const newToken = (): string => randomBytes(24).toString('hex');

export const tokenOf = (request: IncomingMessage): string =>
  targetOf(request).query.get('token') ?? '';

/** Tokens are compared by these, so the time that a comparison takes says nothing of a token. */
export const digestOf = (token: string): string => createHash('sha256').update(token).digest('hex');

export const linkTo = (address: string, token: string): string => `${address}?token=${token}`;

/** `proxy` is where a reverse proxy, if there is one, serves the page. */
export function requireOwnPage(
  { headers: { host = '', origin } }: IncomingMessage,
  proxy?: URL,
): void {
  if (!LOOPBACK_HOST.test(host) && host !== proxy?.host)
    throw new HttpError(403, 'Unknown host name. Behind a proxy, give ./desc up its --origin.');
  // A browser names the origin of every WebSocket, so one with none is not from another site.
  if (origin !== undefined && origin !== `http://${host}` && origin !== proxy?.origin)
    throw new HttpError(403, 'Pages of other origins may not use this server.');
}
