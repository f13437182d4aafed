// SPDX-License-Identifier: BSD-2-Clause
// The site of one person, on their own computer: one token, one machine and all the labs.
import { listLabs } from '../grader/manifest.ts';
import { Pool } from '../jobs/pool.ts';
import { firmwareExcerpts } from '../page-files.ts';
import type { DataFolder } from './data-folder.ts';
import { digestOf, linkTo, newToken } from './gate.ts';
import { LabJobs } from './lab-jobs.ts';
import { LAB_ROUTES, type Learner } from './lab-routes.ts';
import { pageRoutes } from './page.ts';
import { healthRoute, HttpError, json } from './routes.ts';
import type { Site } from './server.ts';
import { serveTab } from './tab.ts';
import { Workbench, type Board } from './workbench.ts';

/** Each tab is sent every event. */
const MOST_TABS = 16;

export async function soloSite(
  data: DataFolder,
  board: () => Promise<Board>,
): Promise<Site<Learner>> {
  const token = newToken();
  const workbench = new Workbench(board);
  const pool = new Pool(2, { followsEdits: true, nice: 0 });
  const learner = { data, jobs: new LabJobs(pool), labs: listLabs };
  const start = (anew: boolean): void => (anew ? workbench.restart() : workbench.startOnce());
  let tabs = 0;

  return {
    open: [healthRoute(() => Promise.resolve(true))],
    routes: [
      ...(await pageRoutes(linkTo('', token))),
      { method: 'GET', path: /^\/firmware\.json$/, handle: () => json(firmwareExcerpts()) },
      // This is no class.
      { method: 'GET', path: /^\/api\/me$/, handle: () => json(undefined) },
      ...LAB_ROUTES,
    ],
    identify(given) {
      if (digestOf(given) === digestOf(token)) return learner;
      throw new HttpError(401, 'Open the whole address that ./desc up printed, with its token.');
    },
    admit() {
      if (tabs >= MOST_TABS) throw new HttpError(503, 'Too many tabs are open.');
      return (socket) => {
        tabs++;
        serveTab(
          socket.on('close', () => tabs--),
          { workbench, start },
        );
      };
    },
    opened(local) {
      console.error('desc: Open this address in a browser. Ctrl-C stops the server.');
      return linkTo(local, token);
    },
    async close() {
      await Promise.all([workbench.close(), pool.close()]);
    },
  };
}
