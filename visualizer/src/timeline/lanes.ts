// SPDX-License-Identifier: BSD-2-Clause
// The timeline's rows, from top to bottom.
import type { Track, Tracks } from '../../../trace/src/tracks.ts';
import type { Tone } from '../../../trace/src/views/table.ts';

export const AXIS_HEIGHT = 17;
const LANE_HEIGHT = { least: 15, most: 28 };
const GROUP_GAP = 5;

/** A program may have thousands. Zooming in shows the others. */
const MOST_THREADS = 16;

export interface Lane {
  top: number;
  height: number;
  /** Only the first lane of a group has one. */
  group?: string;
  name: string;
  tracks: [Track, Tone][];
}

/** Threads have lanes only where they make calls, from event `first` up to `end`. `room` is in pixels. */
export function lanesOf(
  { harts, threads, denials }: Tracks,
  first: number,
  end: number,
  room: number,
): Lane[] {
  // Not by the threads in sight, or the lanes would change as the view moves.
  const fitting = Math.floor(
    (room - AXIS_HEIGHT - GROUP_GAP * (harts.length + 3)) / (3 * harts.length + 5),
  );
  const height = Math.min(Math.max(fitting, LANE_HEIGHT.least), LANE_HEIGHT.most);
  const lanes: Lane[] = [];
  let top = AXIS_HEIGHT + 2;
  const addGroup = (group: string, rows: Record<string, Lane['tracks']>): void => {
    for (const [index, [name, tracks]] of Object.entries(rows).entries()) {
      lanes.push({ top, height, name, tracks, ...(index === 0 && { group }) });
      top += height;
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
