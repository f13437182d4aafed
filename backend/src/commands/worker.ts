// SPDX-License-Identifier: BSD-2-Clause
import { Command, InvalidArgumentError, Option } from 'commander';
import { isIP } from 'node:net';
import { availableParallelism } from 'node:os';
import { KitError } from '../errors.ts';
import { kit } from '../kit.ts';
import { requireSandbox } from '../sandbox/sandbox.ts';
import { withScratch } from '../scratch.ts';
import { wholeNumber } from './options.ts';

function parseQueue(text: string): URL {
  // Not by commander's own error, which would quote the password.
  if (!/^(redis|valkey)s?:\/\/./.test(text) || !URL.canParse(text))
    throw new KitError('--queue: give an address such as redis://:password@host:6379.');
  return new URL(text);
}

function parseAddress(text: string): string {
  if (isIP(text) === 0) throw new InvalidArgumentError('Give an IP address, such as 0.0.0.0.');
  return text;
}

export const queueOption = (): Option =>
  new Option('--queue <url>', 'a Redis or Valkey server, whose workers do the grading')
    .env('DESC_QUEUE')
    .argParser(parseQueue);

export const listenOption = (): Option =>
  new Option('--listen <address>', 'in a container, 0.0.0.0 (default: loopback alone)').argParser(
    parseAddress,
  );

export const monitorOption = (): Option =>
  new Option('--monitor-port <n>', 'serve /health and /metrics there').argParser(
    wholeNumber(0, 65535),
  );

export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
  });
}

interface WorkerOptions {
  queue: URL;
  jobs: number;
  listen?: string;
  monitorPort?: number;
}

export const worker = new Command('worker')
  .summary("grade a queue's jobs")
  .description(
    'Grades the jobs of up --queue and grade-class --queue. It keeps nothing, and needs only the same kit as they have.',
  )
  .addOption(queueOption().makeOptionMandatory())
  .option('--jobs <n>', 'submissions at a time', wholeNumber(1, 256), availableParallelism())
  .addOption(monitorOption())
  .addOption(listenOption())
  .action(async ({ queue, jobs, listen, monitorPort }: WorkerOptions) => {
    kit();
    await requireSandbox();
    const [{ startWorker }, { serveMonitor }] = await Promise.all([
      import('../jobs/worker.ts'),
      import('../monitor/metrics.ts'),
    ]);
    await withScratch(async (scratch) => {
      let running: ReturnType<typeof startWorker> | undefined = undefined;
      if (monitorPort !== undefined)
        await serveMonitor(monitorPort, listen, async () => (await running?.isWell()) ?? false);
      running = startWorker(queue, jobs, scratch);
      await stopSignal();
      await running.close();
    });
    // BullMQ's own closing would wait for a queue that is away.
    process.exit(0);
  });
