// SPDX-License-Identifier: BSD-2-Clause
// Requests to the server, each with the page's token.

/** The server answered, and said no. Any other error may pass when it is back, or less busy. */
export class Refused extends Error {}

const TOO_MANY_REQUESTS = 429;
const KEPT_TOKEN = `desc-token ${location.pathname}`;

/** A personal link must not show on a projector, or get into a link to an event. It lasts as long as the tab. */
export function hideToken(): void {
  const address = new URL(location.href);
  sessionStorage.setItem(KEPT_TOKEN, searchWith().get('token') ?? '');
  address.searchParams.delete('token');
  history.replaceState(null, '', address);
}

export function replaceToken(token: string): void {
  sessionStorage.setItem(KEPT_TOKEN, token);
}

export const searchWith = (query: Record<string, string> = {}): URLSearchParams =>
  new URLSearchParams({
    token: sessionStorage.getItem(KEPT_TOKEN) ?? '',
    ...Object.fromEntries(new URLSearchParams(location.search)),
    ...query,
  });

export async function request(
  path: string,
  init?: RequestInit,
  query?: Record<string, string>,
): Promise<Response> {
  const response = await fetch(`${path}?${searchWith(query).toString()}`, init).catch(() => {
    throw new Error('The server does not answer.');
  });
  if (response.ok) return response;
  const ours = response.headers.get('content-type')?.startsWith('text/plain');
  const message = ours ? (await response.text()).trim() : `The proxy answered ${response.status}.`;
  throw response.status < 500 && response.status !== TOO_MANY_REQUESTS
    ? new Refused(message)
    : new Error(message);
}

export const requestJson = async <Value>(...args: Parameters<typeof request>): Promise<Value> =>
  (await (await request(...args)).json()) as Value;

export const post = <Value>(
  path: string,
  body?: object,
  query?: Record<string, string>,
): Promise<Value> =>
  requestJson<Value>(
    path,
    { method: 'POST', body: body instanceof Blob ? body : JSON.stringify(body) },
    query,
  );

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
