// SPDX-License-Identifier: BSD-2-Clause
// The site of a whole class: it puts the parts of hosting/ together.
import { rmSync } from 'node:fs';
import { statfs } from 'node:fs/promises';
import { availableParallelism, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf, KitError } from '../errors.ts';
import { Pool } from '../jobs/pool.ts';
import type { QueueGraders } from '../jobs/queue.ts';
import { log } from '../monitor/log.ts';
import { gauge, serveMonitor } from '../monitor/metrics.ts';
import { requireSandbox } from '../sandbox/sandbox.ts';
import { LAB_ROUTES } from '../server/lab-routes.ts';
import { pageRoutes } from '../server/page.ts';
import { healthRoute, HttpError } from '../server/routes.ts';
import type { Site } from '../server/server.ts';
import type { Board } from '../server/workbench.ts';
import { Classroom } from './classroom.ts';
import { SANDBOXES, type Desk } from './desk.ts';
import { Desks } from './desks.ts';
import { MACHINE_OVERHEAD } from './limits.ts';
import { Room } from './room.ts';
import { staffRoutes } from './staff-routes.ts';
import type { Person } from './store/people.ts';
import { classFolder, Store, takeFolder, WORKSPACES } from './store/store.ts';
import { studentRoutes } from './student-routes.ts';
import { readSyllabus } from './syllabus.ts';

export interface Hosting {
  course: string;
  roster?: string;
  data?: string;
  queue?: URL;
  machines?: number;
  idleMinutes: number;
  monitorPort?: number;
  listen?: string;
  board: Board & { memory: number };
}

/** Of the disk, for a server to be well. */
const LEAST_FREE = 16 * 2 ** 20;

/** A guest seldom touches half of its memory. If many do, the room admits no more. */
function seatsFor({ memory }: Hosting['board']): number {
  const ours = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(1, Math.floor((0.75 * ours) / (memory / 2 + MACHINE_OVERHEAD)));
}

/** A cause may name the server's files, so it goes to the log. */
function refusalFor(error: unknown): HttpError {
  if (error instanceof HttpError) return error;
  log.error({ cause: causeOf(error) }, 'a request failed');
  return /disk is full|no space left/i.test(causeOf(error))
    ? new HttpError(
        507,
        "That was not stored: the server's disk is full. Tell your instructor, and try again.",
      )
    : new HttpError(
        500,
        'The server failed, through no fault of your work. Try again, or tell your instructor.',
      );
}

function instructorOf({ people }: Store): Person {
  const known = people.all().find(({ role, dropped }) => role === 'instructor' && !dropped);
  return (
    known ??
    people.addStaff(
      'the server',
      { id: 'instructor', name: 'The instructor', email: '' },
      'instructor',
    )
  );
}

async function openQueue(url: URL): Promise<QueueGraders> {
  const { QueueGraders } = await import('../jobs/queue.ts');
  return new QueueGraders(url, (cause) => log.error({ cause }, 'the queue does not answer'));
}

async function keepHouse(classroom: Classroom, room: Room, desks: Desks): Promise<never> {
  for (let known = classroom.gradebook; ; await sleep(1000, undefined, { ref: false })) {
    try {
      room.tidy();
      desks.forgetUnused();
      classroom.keepUp();
      // Any change to the people renews the gradebook.
      if (known !== classroom.gradebook) desks.endRevoked();
      known = classroom.gradebook;
    } catch (error) {
      log.error({ cause: causeOf(error) }, 'housekeeping failed');
    }
  }
}

export async function classSite(hosting: Hosting): Promise<Site<Desk>> {
  const { board, monitorPort, listen } = hosting;
  if (board.machine === 'gem5')
    throw new KitError("a class's machines run in the sandbox, and so not on gem5.");
  await requireSandbox();
  const folder = classFolder(hosting.data);
  await folder.create();
  await takeFolder(folder);
  rmSync(join(folder.path, SANDBOXES), { recursive: true, force: true });
  const store = new Store(folder);
  const instructor = instructorOf(store);

  // So the key of practice runs is the class's too, in a folder that its backups have.
  const env = { ...process.env, XDG_DATA_HOME: resolve(folder.path, WORKSPACES) };
  const pool = new Pool(Math.max(2, availableParallelism()), { nice: 10, env });
  const syllabus = await readSyllabus(store, pool, hosting).catch(async (error: unknown) => {
    await pool.close();
    throw error;
  });
  const queue = hosting.queue && (await openQueue(hosting.queue));
  const classroom = new Classroom(store, pool, queue ?? new Pool(), hosting, syllabus);
  const room = new Room(hosting.machines ?? seatsFor(board), hosting.idleMinutes);
  const desks = new Desks(classroom, room, board);

  async function isWell(): Promise<boolean> {
    const { bavail, bsize } = await statfs(folder.path);
    return bavail * bsize > LEAST_FREE && ((await queue?.answers()) ?? true);
  }
  gauge('machines', 'Machines that run.', () => room.seated.size);
  gauge('machines_most', 'The most that may.', () => room.seats);
  gauge('machines_waiting', 'People in line for a machine.', () => room.line.size);
  gauge('tabs', 'Open tabs.', () => desks.tabs.size);
  gauge(
    'submissions_waiting',
    'Submissions with no score yet.',
    () => store.submissions.countOwed().waiting,
  );
  gauge(
    'submissions_faulted',
    'Those of them on which the kit has failed.',
    () => store.submissions.countOwed().faults,
  );

  return {
    // The page holds no secret, and keeps its token out of its address.
    open: [healthRoute(isWell), ...(await pageRoutes(''))],
    routes: [...studentRoutes(), ...LAB_ROUTES, ...staffRoutes(classroom, room)],
    identify: (token, method) => desks.identify(token, method),
    admit: (desk, query) => desks.admit(desk, query.get('watch')),
    spent: ({ person, share }, milliseconds) =>
      void (person.role === 'student' && share.spend(milliseconds)),
    refusalFor,
    async opened(local, proxy) {
      const address =
        proxy === undefined ? local : proxy.origin + proxy.pathname.replace(/\/?$/, '/');
      store.set('address', address);
      const monitor =
        monitorPort === undefined ? undefined : await serveMonitor(monitorPort, listen, isWell);
      classroom.grading.catchUp();
      void keepHouse(classroom, room, desks);
      log.info({ address, local, monitor, machines: room.seats }, 'serving the class');
      return store.linkOf(instructor);
    },
    async close() {
      await Promise.all([desks.close(), classroom.grading.close(), pool.close()]);
    },
  };
}
