// SPDX-License-Identifier: BSD-2-Clause
// The page's own files. No request's path ever reaches the file system.
import { firmwareExcerpts, pageFile } from '../page-files.ts';
import { json, type Route } from './routes.ts';

export async function pageRoutes(token: string): Promise<Route[]> {
  const file = (path: RegExp, type: string, body: string): Route => ({
    method: 'GET',
    path,
    handle: () => ({ type, body }),
  });
  return [
    file(/^\/$/, 'text/html', (await pageFile('index.html')).replaceAll('{token}', token)),
    file(/^\/main\.js$/, 'text/javascript', await pageFile('main.js')),
    file(/^\/main\.css$/, 'text/css', await pageFile('main.css')),
    { method: 'GET', path: /^\/firmware\.json$/, handle: () => json(firmwareExcerpts()) },
  ];
}
