// SPDX-License-Identifier: BSD-2-Clause
// What each hart is running, how it got there, and what its ePMP holds. All is the hardware's word.
import type { Hex } from '../fields.ts';
import type { EventOf } from '../schema.ts';
import { KEPT, remember } from './limits.ts';

export type Switch = EventOf<'mode'>;
export type Mode = Switch['to'];

export interface Entry extends Pick<
  EventOf<'epmp'>,
  'index' | 'kind' | 'va' | 'pa' | 'size' | 'perms'
> {
  /** The entry is off now. The other fields say what it last held. */
  revoked: boolean;
  /** The hart's count of switches at that write, which names one stay in M-mode. */
  changedAt: number;
}

export interface Hart {
  mode: Mode;
  /** The enclave that it is running, or 0. */
  enclave: number;
  guard: { pa: Hex; size: number } | null;
  /** By index; null until an entry is first used. */
  entries: (Entry | null)[];
  /** The `changedAt` of the entries that changed last. */
  entriesChangedAt: number;
  misses: number;
  switchCount: number;
  switchesTo: Record<Mode, number>;
  switches: Switch[];
  /** Only those into and out of enclaves, which Linux's own would soon push out of `switches`. */
  enclaveSwitches: Switch[];
}

export function newHart(entries: number): Hart {
  return {
    mode: 'M',
    enclave: 0,
    guard: null,
    entries: Array.from({ length: entries }, () => null),
    entriesChangedAt: 0,
    misses: 0,
    switchCount: 0,
    switchesTo: { U: 0, S: 0, reserved: 0, M: 0 },
    switches: [],
    enclaveSwitches: [],
  };
}

export function switchMode(hart: Hart, event: Switch): void {
  hart.mode = event.to;
  hart.enclave = event.to === 'U' ? event.enclave : 0;
  hart.switchCount++;
  hart.switchesTo[event.to]++;

  if (event.enclave !== 0) {
    // Linux's call to resume an enclave shows as the enclave's only once the Manager enters it.
    const previous = hart.switches.at(-1);
    if (event.from === 'M' && previous?.enclave === 0)
      remember(hart.enclaveSwitches, previous, KEPT.switches);
    remember(hart.enclaveSwitches, event, KEPT.switches);
  }
  remember(hart.switches, event, KEPT.switches);
}

export function writeEntry(hart: Hart, event: EventOf<'epmp'>): void {
  const { index, kind, va, pa, size, perms } = event;
  const old = hart.entries[index];
  const changedAt = hart.switchCount;
  if (old === undefined) return;

  if (kind !== 'off')
    hart.entries[index] = { index, kind, va, pa, size, perms, revoked: false, changedAt };
  else if (old !== null && !old.revoked) Object.assign(old, { revoked: true, changedAt });
  else return;
  hart.entriesChangedAt = changedAt;
}
