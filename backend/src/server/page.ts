// SPDX-License-Identifier: BSD-2-Clause
// The page's own files. No request's path ever reaches the file system.
import { pageFile } from '../page-files.ts';
import { type Route } from './routes.ts';

/** `query` is what the page must add to ask for its own files. */
export async function pageRoutes(query: string): Promise<Route[]> {
  const file = (path: RegExp, type: string, body: string): Route => ({
    method: 'GET',
    path,
    handle: () => ({ type, body }),
  });
  return [
    file(/^\/$/, 'text/html', (await pageFile('index.html')).replaceAll('{query}', query)),
    file(/^\/main\.js$/, 'text/javascript', await pageFile('main.js')),
    file(/^\/main\.css$/, 'text/css', await pageFile('main.css')),
  ];
}
