// SPDX-License-Identifier: BSD-2-Clause
// What the labs' reference solutions show of their papers' effects. Each is that lab's bench.ts.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { listLabs } from '../../backend/src/grader/manifest.ts';
import type { Figure, Group } from '../figure.ts';

/** $DESC_LAB picks one. */
export async function* effects(): AsyncGenerator<Figure> {
  for (const { id, folder } of listLabs()) {
    const path = join(folder, 'bench.ts');
    if (!existsSync(path) || (process.env.DESC_LAB ?? id) !== id) continue;
    const { default: measure } = (await import(path)) as { default: Group };
    for await (const figure of measure()) yield { ...figure, name: `${id}: ${figure.name}` };
  }
}
