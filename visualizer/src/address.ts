// SPDX-License-Identifier: BSD-2-Clause
// What the page shows is in its address, after the #, so that a reload or a link shows it again.
import { useSyncExternalStore } from 'react';

export interface Address {
  view?: 'labs' | 'compare' | 'class';
  /** Of the staff's view, and a student's number there. */
  tab?: string;
  student?: string;
  lab?: string;
  /** Of that lab's traces, by name. */
  trace?: string;
  other?: string;
  /** An event of the trace, or of the machine that `boot` names. */
  seq?: string;
  boot?: string;
}

export const hashOf = (address: Address): string =>
  `#${new URLSearchParams(Object.entries(address).filter((entry): entry is [string, string] => entry[1] !== undefined)).toString()}`;

function subscribe(changed: () => void): () => void {
  addEventListener('hashchange', changed);
  return () => removeEventListener('hashchange', changed);
}

export const parseHash = (hash: string): Address =>
  Object.fromEntries(new URLSearchParams(hash.slice(1)));

export const useHash = (): string => useSyncExternalStore(subscribe, () => location.hash);

/** The number of the student whose machine this page shows to a member of staff. */
export const watched = new URLSearchParams(location.search).get('watch');
