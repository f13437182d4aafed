// SPDX-License-Identifier: BSD-2-Clause
// What a better eviction policy and a better placement gain, in the lab's two models.
import { readFileSync } from 'node:fs';
import { notesOf } from '../../backend/src/grader/evidence.ts';
import { withStub } from '../../backend/src/grader/stubs.ts';
import { home } from '../../backend/src/kit.ts';
import { geometricMean, type Figure } from '../../bench/figure.ts';
import { evidenceFor } from '../../bench/lab-run.ts';
import { launchesOf, overFloor, speedUp } from './view/numa.ts';
import { overOptimum, pagingRuns } from './view/paging.ts';

const LAB = 'secure-paging';

type Source = 'start' | ((solution: string) => string);

const answer = (name: string) => (solution: string) =>
  withStub(solution, readFileSync(home('labs', LAB, 'answers', `${name}.stub`), 'utf8'));

const notesFor = async (check: string, source?: Source) =>
  notesOf((await evidenceFor(LAB, check, { source })).events, 'device');

/** The geometric mean over the programs, with each one's value as the note. */
const meanOf = <Run extends { name: string }>(runs: Run[], measure: (run: Run) => number) => ({
  value: geometricMean(runs.map(measure)),
  unit: 'times',
  note: runs.map((run) => `${run.name} ${measure(run).toFixed(2)}`).join(', '),
});

export default async function* (): AsyncGenerator<Figure> {
  const faults = async (source?: Source) =>
    meanOf(pagingRuns(await notesFor('mixed', source)), overOptimum);
  yield { name: 'EPC faults over the optimum, FIFO', ...(await faults('start')), least: 1.7 };
  yield { name: 'EPC faults over the optimum, clock', ...(await faults(answer('attack-clock'))) };
  yield { name: 'EPC faults over the optimum, solution', ...(await faults()), most: 1.2 };

  const interleaved = launchesOf(await notesFor('shared', answer('defence-interleaves')));
  const placed = launchesOf(await notesFor('shared'));
  yield {
    name: 'Speed-up on first touch, interleaved',
    ...meanOf(interleaved, speedUp),
    least: 1.8,
  };
  yield { name: 'Speed-up on first touch, solution', ...meanOf(placed, speedUp), least: 2.4 };
  yield { name: 'Memory time over the floor, solution', ...meanOf(placed, overFloor), most: 1.1 };
}
