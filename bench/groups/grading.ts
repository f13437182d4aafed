// SPDX-License-Identifier: BSD-2-Clause
// From a saved file to its score, in each lab.
import { listLabs } from '../../backend/src/grader/manifest.ts';
import { scratch, timed } from '../command.ts';
import { percentile, type Figure } from '../figure.ts';

export async function* grading(): AsyncGenerator<Figure> {
  const times: number[] = [];
  for (const { id } of listLabs()) {
    const folder = scratch();
    await timed(['lab', 'start', id, folder, '--solution']);
    const { seconds } = await timed(['grade', id, folder]);
    times.push(seconds);
    yield { name: `./desc grade ${id}`, value: seconds, unit: 's', most: 10 };
  }
  yield { name: 'Median', value: percentile(times, 50), unit: 's', most: 5 };
}
