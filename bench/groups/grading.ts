// SPDX-License-Identifier: BSD-2-Clause
// From a saved file to its score, in each lab.
import { listLabs } from '../../backend/src/grader/manifest.ts';
import { scratch, timed } from '../command.ts';
import { percentile, type Figure } from '../figure.ts';

/** Their `order` starts here. */
const FURTHER_LABS = 200;

export async function* grading(): AsyncGenerator<Figure> {
  const times: number[] = [];
  for (const { id, order } of listLabs()) {
    const isCore = order < FURTHER_LABS;
    const folder = scratch();
    await timed(['lab', 'start', id, folder, '--solution']);
    const { seconds } = await timed(['grade', id, folder]);
    if (isCore) times.push(seconds);
    yield { name: `./desc grade ${id}`, value: seconds, unit: 's', most: isCore ? 10 : 20 };
  }
  yield { name: 'Median of the core labs', value: percentile(times, 50), unit: 's', most: 5 };
}
