// SPDX-License-Identifier: BSD-2-Clause
// How much the state keeps. Students' firmware writes events too, so even the lists that an honest
// Manager would keep short have a limit.

export const KEPT = {
  // Histories: a little more than a screen shows.
  calls: 48,
  closedWindows: 32,
  denials: 32,
  endedEnclaves: 8,
  touchedSpans: 8,
  // What exists now.
  enclaves: 256,
  threads: 4096,
  regions: 8192,
  openWindows: 4096,
};

/** Adds `item`, and forgets the oldest if there are then more than `limit`. */
export function remember<Item>(list: Item[], item: Item, limit: number): void {
  if (list.push(item) > limit) list.shift();
}

/** Removes and returns the first item that matches. */
export function take<Item>(list: Item[], matches: (item: Item) => boolean): Item | undefined {
  const index = list.findIndex(matches);
  return index < 0 ? undefined : list.splice(index, 1)[0];
}
