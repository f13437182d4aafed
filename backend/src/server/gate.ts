// SPDX-License-Identifier: BSD-2-Clause
// Decides which requests are let in. There is no cookie: a browser would send one to every other
// port of this host too.
import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

/** With any port, which an SSH tunnel may change. Another name may be a DNS rebinding attack. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export interface Refusal {
  status: number;
  message: string;
}

/** Digests have one length, as a constant-time comparison needs. */
const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

export function targetOf(request: IncomingMessage): { path: string; query: URLSearchParams } {
  const [path = '', query] = (request.url ?? '').split('?', 2);
  return { path, query: new URLSearchParams(query) };
}

export class Gate {
  readonly token = randomBytes(24).toString('hex');

  /** `proxy` is where a reverse proxy, if there is one, serves the page. */
  constructor(private readonly proxy?: URL) {}

  refusalOf(request: IncomingMessage): Refusal | undefined {
    const { host = '', origin } = request.headers;
    if (!LOOPBACK_HOST.test(host) && host !== this.proxy?.host)
      return {
        status: 403,
        message: 'Unknown host name. Behind a proxy, give ./desc up its --origin.',
      };
    // A browser names the origin of every WebSocket, so one with none is not from another site.
    if (origin !== undefined && origin !== `http://${host}` && origin !== this.proxy?.origin)
      return { status: 403, message: 'Pages of other origins may not use this server.' };
    if (!timingSafeEqual(digest(targetOf(request).query.get('token') ?? ''), digest(this.token)))
      return {
        status: 401,
        message: 'Open the whole address that ./desc up printed, with its token.',
      };
    return undefined;
  }
}
