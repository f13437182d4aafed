// SPDX-License-Identifier: BSD-2-Clause
// Starts a new lab as a copy of one that works, so that its grader can be proved after each change.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { KitError } from '../errors.ts';
import { listLabs, name, WRITTEN_PART, type Lab } from '../grader/manifest.ts';
import { home } from '../kit.ts';

function edit(path: string, change: (text: string) => string): void {
  fs.writeFileSync(path, change(fs.readFileSync(path, 'utf8')));
}

export function scaffoldLab(id: string, model: Lab, given?: string): string {
  const folder = home('labs', id);
  if (!name.safeParse(id).success)
    throw new KitError(`'${id}': name a lab with lower-case letters, digits and hyphens.`);
  if (fs.existsSync(folder)) throw new KitError(`${folder} exists. Choose another id.`);
  const title = given || id.charAt(0).toUpperCase() + id.slice(1).replaceAll('-', ' ');
  const order = Math.max(...listLabs().map((lab) => lab.order)) + 10;

  fs.cpSync(model.folder, folder, {
    recursive: true,
    filter: (path) => !path.endsWith('.test.ts'),
  });
  edit(join(folder, 'lab.json'), (text) =>
    text
      .replace(/"title": ".*"/, () => `"title": ${JSON.stringify(title)}`)
      .replace(/"order": [\d.]+/, `"order": ${order}`),
  );
  for (const page of ['start/README.md', `start/${WRITTEN_PART}`, 'rubric.md'])
    edit(join(folder, page), (text) => text.replace(/^# [^:\n]*/, () => `# ${title}`));
  return folder;
}
