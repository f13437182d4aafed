// SPDX-License-Identifier: BSD-2-Clause
// What the page is made of, for the server and for a replay file.
import { existsSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { excerptsFrom, type Excerpts } from '../../trace/src/views/firmware.ts';
import { home } from './kit.ts';

/** setup/bundle.mjs puts the page beside the bundle that this code runs from. */
export const pageFile = (name: string): Promise<string> =>
  readFile(new URL(`page/${name}`, import.meta.url), 'utf8');

/** A kit for students lacks the files that they are to write. */
export const firmwareExcerpts = (without: string[] = []): Excerpts =>
  excerptsFrom((file) =>
    existsSync(home(file)) && !without.includes(basename(file))
      ? readFileSync(home(file), 'utf8')
      : '',
  );
