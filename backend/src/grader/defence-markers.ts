// SPDX-License-Identifier: BSD-2-Clause
// Derives a student's file from the Manager's source, by the markers that firmware/weaken reads.
import { KitError } from '../errors.ts';

const DEFENCE = /^[ \t]*\/\* defence \S+ \{ \*\/\n(.*?)^[ \t]*\/\* \} \*\/\n/gms;

export function withoutMarkers(source: string): string {
  return source.replace(DEFENCE, '$1');
}

/** `stub` takes the place of the first defence, and the others go. */
export function withoutDefences(source: string, stub: string): string {
  let cut = 0;
  const text = source.replace(DEFENCE, () => (cut++ === 0 ? stub : ''));
  if (cut === 0) throw new KitError("the Manager's file for this lab marks no defence to cut out.");
  return text;
}
