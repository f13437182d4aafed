// SPDX-License-Identifier: BSD-2-Clause
// Requests to the server, each with the page's token.

/** The server answered, and said no. Any other error may pass when it is back. */
export class Refused extends Error {}

export async function request(
  path: string,
  init?: RequestInit,
  query: Record<string, string> = {},
): Promise<Response> {
  const search = new URLSearchParams([
    ...new URLSearchParams(location.search),
    ...Object.entries(query),
  ]);
  const response = await fetch(`${path}?${search.toString()}`, init).catch(() => {
    throw new Error('The server does not answer.');
  });
  if (!response.ok) throw new Refused((await response.text()).trim());
  return response;
}

export const requestJson = async <Value>(...args: Parameters<typeof request>): Promise<Value> =>
  (await (await request(...args)).json()) as Value;

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
