// SPDX-License-Identifier: BSD-2-Clause
// A run that the page can show: the live machine's, or one from a file.
import { readTrace } from '../../../trace/src/file.ts';
import { History } from '../../../trace/src/history.ts';
import { Tracks } from '../../../trace/src/tracks.ts';
import type { Address } from '../address.ts';
import { messageOf, request } from '../server.ts';

export interface Run {
  name: string;
  history: History;
  tracks: Tracks;
  warnings: string[];
  /** What a link to it must say. A file of the user's own has none. */
  address?: Address;
}

export function newRun(
  name: string,
  address?: Address,
  history = new History(),
  warnings: string[] = [],
): Run {
  return { name, address, history, warnings, tracks: new Tracks(history) };
}

export async function runFromFile(file: Blob, name: string, address?: Address): Promise<Run> {
  const { history, warnings } = await readTrace(file).catch((error: unknown) => {
    throw new Error(`${name}: ${messageOf(error)}.`);
  });
  return newRun(name, address, history, warnings);
}

export async function runFromLab(lab: string, trace: string): Promise<Run> {
  // That of a submission is named NUMBER/NAME.
  const [first, second] = trace.split('/').map(encodeURIComponent);
  const response = await request(
    second
      ? `api/submissions/${first}/${second}`
      : `api/labs/${encodeURIComponent(lab)}/traces/${first}`,
  );
  return runFromFile(await response.blob(), `${lab}, ${trace.replace(/(-\d+)?\.jsonl$/, '')}`, {
    lab,
    trace,
  });
}
