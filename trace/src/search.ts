// SPDX-License-Identifier: BSD-2-Clause

/** The first whole number in [low, high) that passes, or `high`. Once one passes, all later ones do. */
export function firstThat(low: number, high: number, passes: (index: number) => boolean): number {
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
