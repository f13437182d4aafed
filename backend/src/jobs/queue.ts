// SPDX-License-Identifier: BSD-2-Clause
// Leaves grading to the workers of a BullMQ queue. It sends a job again whenever the queue has
// neither that job nor its outcome, so the queue may lose anything at any time.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue, QueueEvents } from 'bullmq';
import { causeOf, KitError } from '../errors.ts';
import { versionOf } from '../grader/provenance.ts';
import type { Graders, Job, Outcome } from './job.ts';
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

/** Between looks at a job of which no event has told. */
const LOOK_MS = 5000;

export class QueueGraders implements Graders {
  private readonly redis;
  private readonly queue;
  private readonly events;
  /** By the job's id: what ends the wait for its next look. */
  private readonly waking = new Map<string, AbortController>();
  private closed = false;

  constructor(
    url: URL,
    private readonly complain: (cause: string) => void,
  ) {
    this.redis = connect(url, complain, () => !this.closed);
    this.queue = new Queue<Job>(QUEUE, { connection: this.redis }).on('error', ignore);
    this.events = new QueueEvents(QUEUE, { connection: this.redis }).on('error', ignore);
    this.events.on('completed', ({ jobId }) => this.waking.get(jobId)?.abort());
  }

  answers(seconds?: number): Promise<boolean> {
    return answers(this.redis, seconds);
  }

  workers(): Promise<number> {
    return this.queue.getWorkersCount();
  }

  async grade(job: Job, canWait = false): Promise<Outcome> {
    // The same job has the same id after a restart, and so finds its outcome.
    const id = createHash('sha256')
      .update(JSON.stringify([job, canWait]))
      .digest('hex');
    while (!this.closed) {
      const wake = new AbortController();
      this.waking.set(id, wake);
      const stored = await this.look(id, job, canWait).catch((error: unknown) => {
        if (!this.closed) this.complain(causeOf(error));
      });
      if (stored === undefined) await sleep(LOOK_MS, undefined, wake).catch(ignore);
      this.waking.delete(id);
      if (stored === undefined) continue;
      if ('fault' in stored) throw new KitError(stored.fault);
      return stored;
    }
    throw new KitError('the queue was closed.');
  }

  async close(): Promise<void> {
    this.closed = true;
    for (const wake of this.waking.values()) wake.abort();
    this.redis.disconnect();
    // These would wait for a queue that is away.
    await Promise.race([
      Promise.allSettled([this.events.close(), this.queue.close()]),
      sleep(1000, undefined, { ref: false }),
    ]);
  }

  private async look(id: string, job: Job, canWait: boolean): Promise<Stored | undefined> {
    if ((await this.queue.getJobState(id)) !== 'unknown') return undefined;
    const stored = await this.redis.getdel(outcomeKey(id));
    if (stored !== null) return JSON.parse(stored) as Stored;

    const privateBuild = job.privateBuild && (await this.sendChecks(job.privateBuild));
    const options = { jobId: id, removeOnComplete: true, removeOnFail: true };
    await this.queue.add(
      'grade',
      { ...job, privateBuild },
      { ...options, priority: canWait ? 2 : 1 },
    );
    return undefined;
  }

  /** Once for all of their jobs. Returns their version. */
  private async sendChecks(folder: string): Promise<string> {
    const key = checksKey(versionOf(folder));
    if ((await this.redis.expire(key, KEPT_SECONDS)) === 0) {
      const files = CHECKS_FILES.flatMap((name) => [name, readFileSync(join(folder, name))]);
      await this.redis
        .multi()
        .hset(key, ...files)
        .expire(key, KEPT_SECONDS)
        .exec();
    }
    return versionOf(folder);
  }
}
