// SPDX-License-Identifier: BSD-2-Clause
// The timeline's rows, from top to bottom.
import type { Track, Tracks } from '../../../trace/src/tracks.ts';
import type { Tone } from '../../../trace/src/views/table.ts';

export const AXIS_HEIGHT = 17;
export const LANE_HEIGHT = 15;
const GROUP_GAP = 5;

/** A program may have thousands. Zooming in shows the others. */
const MOST_THREADS = 16;

export interface Lane {
  top: number;
  /** Only the first lane of a group has one. */
  group?: string;
  name: string;
  tracks: [Track, Tone][];
}

/** Threads have lanes only where they make calls, from event `first` up to `end`. */
export function lanesOf({ harts, threads, denials }: Tracks, first: number, end: number): Lane[] {
  const lanes: Lane[] = [];
  let top = AXIS_HEIGHT + 2;
  const addGroup = (group: string, rows: Record<string, Lane['tracks']>): void => {
    for (const [index, [name, tracks]] of Object.entries(rows).entries()) {
      lanes.push({ top, name, tracks, ...(index === 0 && { group }) });
      top += LANE_HEIGHT;
    }
    top += GROUP_GAP;
  };

  addGroup('Denials', { '': [[denials, 'alarm']] });
  for (const [index, { enclave, process, linux, manager }] of harts.entries())
    addGroup(`Hart ${index}`, {
      U: [
        [enclave, 'enclave'],
        [process, 'process'],
      ],
      S: [[linux, 'linux']],
      M: [[manager, 'manager']],
    });
  const busy = [...threads.values()].filter(({ calls }) => calls.hasAnyIn(first, end));
  for (const { enclave, thread, calls, windows } of busy.slice(-MOST_THREADS).reverse())
    addGroup(`E${enclave} thread ${thread}`, {
      calls: [[calls, 'enclave']],
      windows: [[windows, 'linux']],
    });
  if (busy.length > MOST_THREADS) addGroup(`and ${busy.length - MOST_THREADS} more`, { '': [] });
  return lanes;
}
