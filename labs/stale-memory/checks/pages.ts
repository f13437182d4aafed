// SPDX-License-Identifier: BSD-2-Clause
// Who had which physical page, by the entries that the hardware was given.
import { type HardwareEvent } from '../../common/checks/index.ts';

interface Extent {
  seq: number;
  start: bigint;
  end: bigint;
}

/** Those that were loaded for addresses from `lowest` up, between traps of this enclave. */
export function extentsOf(events: HardwareEvent[], enclave: number, lowest = 0n): Extent[] {
  let running = 0;
  return events.flatMap((event) => {
    if (event.type === 'mode' && event.from === 'U') running = event.enclave;
    if (event.type !== 'epmp' || event.kind !== 'region') return [];
    if (running !== enclave || BigInt(event.va) < lowest) return [];
    return { seq: event.seq, start: BigInt(event.pa), end: BigInt(event.pa) + BigInt(event.size) };
  });
}

/** The first of `later` that has a page of `earlier`. */
export const firstReuse = (earlier: Extent[], later: Extent[]): Extent | undefined =>
  later.find(({ start, end }) => earlier.some((old) => old.start < end && start < old.end));
