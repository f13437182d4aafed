// SPDX-License-Identifier: BSD-2-Clause
// What the two ends of a queue agree on. Nothing in Redis is the only copy of anything.
import { Redis } from 'ioredis';
import type { Outcome } from './job.ts';

/** The number is the format of its jobs. */
export const QUEUE = 'desc-1';

/** Not the job's result, which BullMQ would copy into its stream of events. */
export const outcomeKey = (job: string): string => `${QUEUE}:outcome:${job}`;
export const checksKey = (version: string): string => `${QUEUE}:checks:${version}`;
export const KEPT_SECONDS = 24 * 3600;

export type Stored = Outcome | { fault: string };

/** All that grading needs of built private checks. */
export const CHECKS_FILES = ['checks.mjs', 'root.erofs'];

/** While it is wanted, commands wait until the queue is back. `lost` hears of each outage once. */
export function connect(
  url: URL,
  lost: (cause: string) => void,
  isWanted = (): boolean => true,
): Redis {
  const redis = new Redis(url.href.replace(/^valkey/, 'redis'), {
    maxRetriesPerRequest: null,
    keepAlive: 10_000,
    retryStrategy: () => (isWanted() ? 1000 : null),
  });
  let told = false;
  redis.on('ready', () => (told = false));
  redis.on('error', ({ message, code }: NodeJS.ErrnoException) => {
    if (!told) lost(message || String(code));
    told = true;
  });
  return redis;
}

/** A cut link shows only as silence. */
export function answers(redis: Redis, seconds = 2): Promise<boolean> {
  return new Promise((resolve) => {
    setTimeout(() => resolve(false), seconds * 1000).unref();
    redis.ping().then(
      () => resolve(true),
      () => resolve(false),
    );
  });
}

/** BullMQ repeats what `connect` has told already. */
export const ignore = (): void => undefined;
