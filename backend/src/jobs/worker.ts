// SPDX-License-Identifier: BSD-2-Clause
// Grades a queue's jobs. It keeps nothing, so it may be killed at any time: BullMQ then gives its
// jobs to another.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { DelayedError, Worker, type Job as Queued } from 'bullmq';
import type { Redis } from 'ioredis';
import { causeOf } from '../errors.ts';
import { listLabs } from '../grader/manifest.ts';
import { earnedIn } from '../grader/results.ts';
import { log } from '../monitor/log.ts';
import { timeGrading } from '../monitor/metrics.ts';
import { writeWhole } from '../text-file.ts';
import type { Job } from './job.ts';
import { Pool } from './pool.ts';
import {
  answers,
  CHECKS_FILES,
  checksKey,
  connect,
  ignore,
  KEPT_SECONDS,
  outcomeKey,
  QUEUE,
  type Stored,
} from './redis.ts';

/** A job whose worker has been silent for this long goes to another. */
const SILENCE_MS = 10_000;

/** Returns their folder. A queue that has lost them fails the job, whose sender then sends both. */
async function fetchChecks(redis: Redis, version: string, scratch: string): Promise<string> {
  const folder = join(scratch, `private-${version}`);
  for (const name of CHECKS_FILES.filter((each) => !existsSync(join(folder, each)))) {
    const content = await redis.hgetBuffer(checksKey(version), name);
    if (content === null) throw new Error('the queue has lost its private checks');
    writeWhole(join(folder, name), content);
  }
  return folder;
}

export function startWorker(url: URL, jobs: number, scratch: string) {
  const redis = connect(url, (cause) => log.error({ cause }, 'the queue does not answer'));
  const pool = new Pool(jobs, { nice: 0 });
  const versions = new Map<string, string | undefined>();
  let closed = false;

  async function versionHere(lab: string): Promise<string | undefined> {
    if (!versions.has(lab) && listLabs().some(({ id }) => id === lab))
      versions.set(lab, (await pool.run('prepare', [[lab]]))[0]?.version);
    return versions.get(lab);
  }

  async function work(queued: Queued<Job>, token?: string): Promise<void> {
    const { id = '', data: job } = queued;
    const { lab } = job.identity;
    const here = await versionHere(lab);
    // Another kit could give another score.
    if (here !== job.version) {
      log.error(
        { lab, wanted: job.version, here },
        'left to a worker with the same kit as the sender',
      );
      await queued.moveToDelayed(Date.now() + SILENCE_MS, token);
      throw new DelayedError();
    }
    const privateBuild = job.privateBuild && (await fetchChecks(redis, job.privateBuild, scratch));
    const stored: Stored = await timeGrading(lab, pool.grade({ ...job, privateBuild })).catch(
      (error: unknown) => ({ fault: causeOf(error) }),
    );
    if (closed) throw new Error('this worker has stopped');
    await redis.set(outcomeKey(id), JSON.stringify(stored), 'EX', KEPT_SECONDS);
    if ('fault' in stored) log.error({ job: id, lab, cause: stored.fault }, 'fault of the kit');
    else log.info({ job: id, lab, score: earnedIn(stored.grade) }, 'graded');
  }

  const worker = new Worker<Job, void>(QUEUE, work, {
    connection: redis,
    concurrency: jobs,
    lockDuration: SILENCE_MS,
    stalledInterval: SILENCE_MS / 2,
    runRetryDelay: 1000,
  });
  worker.on('error', ignore);
  worker.on('active', ({ id, data }) => log.info({ job: id, lab: data.identity.lab }, 'taken'));
  worker.on('failed', (job, { message }) =>
    log.warn({ job: job?.id, cause: message }, 'given back'),
  );
  redis.on('ready', () => log.info({ jobs }, 'waiting for jobs'));

  return {
    isWell: (): Promise<boolean> => answers(redis),
    close(): Promise<void> {
      closed = true;
      return pool.close();
    },
  };
}
