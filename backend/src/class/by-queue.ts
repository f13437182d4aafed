// SPDX-License-Identifier: BSD-2-Clause
// For grade-class --queue: grades a folder as the grader itself would, but on a worker.
import { KitError } from '../errors.ts';
import { keepTraces } from '../grader/grade.ts';
import { sourceIn } from '../grader/submission.ts';
import { jobFor, ready, recordedIn } from '../jobs/job.ts';
import { QueueGraders } from '../jobs/queue.ts';
import type { Grader } from './mark.ts';
import { say } from './staff-files.ts';

export async function graderBy(url: URL): Promise<{ grader: Grader; close: () => void }> {
  const queue = new QueueGraders(url, (cause) => say(`The queue does not answer: ${cause}.`));
  if (!(await queue.answers(5))) {
    await queue.close();
    throw new KitError(`--queue: no Redis or Valkey answers at ${url.host}.`);
  }
  if ((await queue.workers().catch(() => undefined)) === 0)
    say('The queue has no worker yet. Start one with ./desc worker --queue URL.');
  return {
    async grader(lab, folder, student, nonce, keeping) {
      const identity = { lab: lab.id, student, nonce };
      const job = jobFor(ready(lab), identity, (name) => sourceIn(folder, name));
      return keepTraces(recordedIn(await queue.grade(job, true)), keeping);
    },
    close: () => void queue.close(),
  };
}
