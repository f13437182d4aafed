// SPDX-License-Identifier: BSD-2-Clause
// Compiles and grades in processes beside this one, so that no terminal ever waits for that.
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import PQueue from 'p-queue';
import { pool } from 'workerpool';
import { causeOf, KitError } from '../errors.ts';
import type { Graders, Job, Outcome } from './job.ts';
import type { Tasks } from './tasks.ts';

export class Pool implements Graders {
  private readonly waiting;
  private readonly processes;

  /** With `followsEdits`, each task first builds whatever has changed. `nice` is as in nice(1). */
  constructor(
    size = availableParallelism(),
    { followsEdits = false, nice = 19, env = process.env } = {},
  ) {
    this.waiting = new PQueue({ concurrency: size });
    // setup/bundle.mjs puts tasks.ts beside the bundle that this code runs from.
    this.processes = pool(fileURLToPath(new URL('tasks.mjs', import.meta.url)), {
      workerType: 'process',
      maxWorkers: size,
      forkArgs: [String(nice), String(followsEdits)],
      // Unlike JSON, it keeps an argument that is undefined.
      forkOpts: { env, serialization: 'advanced', stdio: ['ignore', 'ignore', 'inherit', 'ipc'] },
    });
  }

  async run<Name extends keyof Tasks>(
    name: Name,
    args: Parameters<Tasks[Name]>,
    priority = 0,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    try {
      return await this.waiting.add(async () => (await this.processes.exec(name, args)) as never, {
        priority,
      });
    } catch (error) {
      throw new KitError(causeOf(error) || 'a step of its set-up failed.');
    }
  }

  grade(job: Job, canWait = false): Promise<Outcome> {
    return this.run('grade', [job], canWait ? -1 : 0);
  }

  async close(): Promise<void> {
    this.waiting.pause();
    await this.processes.terminate(true);
  }
}
