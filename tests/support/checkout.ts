// SPDX-License-Identifier: BSD-2-Clause
// A copy of the kit's sources, for a test or a bench that edits them.
import { cpSync } from 'node:fs';
import { basename } from 'node:path';
import { home } from '../../backend/src/kit.ts';

export function copyCheckoutTo(folder: string): string {
  cpSync(home(), folder, {
    recursive: true,
    filter: (path) => !['node_modules', '.git'].includes(basename(path)),
  });
  return folder;
}
