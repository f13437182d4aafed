// SPDX-License-Identifier: BSD-2-Clause
// What each hart is running, how it got there, and what its ePMP holds. All is the hardware's word.
import type { Hex } from '../fields.ts';
import type { EventOf } from '../schema.ts';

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
  lastSwitch: Switch | null;
  /** At its last switch into or out of an enclave. `shown` is null until Linux is shown any. */
  registers: { enclave: number; own: Registers; shown: Registers | null } | null;
  /** The seq of the call that it last began or ended. */
  call: number | null;
}

export type Registers = Pick<EventOf<'registers'>, 'x' | 'f' | 'fcsr'> & { pc: Hex | null };

export function newHart(entries: number): Hart {
  return {
    mode: 'M',
    enclave: 0,
    guard: null,
    entries: Array.from({ length: entries }, () => null),
    entriesChangedAt: 0,
    misses: 0,
    switchCount: 0,
    lastSwitch: null,
    registers: null,
    call: null,
  };
}

export function switchMode(hart: Hart, event: Switch): void {
  hart.mode = event.to;
  hart.enclave = event.to === 'U' ? event.enclave : 0;
  hart.switchCount++;
  hart.lastSwitch = event;
}

export function noteRegisters(
  hart: Hart,
  { owner, enclave, x, f, fcsr }: EventOf<'registers'>,
): void {
  const last = hart.lastSwitch;
  const pc = (last?.from === 'U' ? last.pc : last?.to === 'U' ? last.target : null) ?? null;
  const seen = { x, f, fcsr, pc };
  if (owner === 'enclave') hart.registers = { enclave, own: seen, shown: null };
  // A trap that passed the Manager by shows Linux the true ones.
  else if (last?.from === 'U') hart.registers = { enclave, own: seen, shown: seen };
  else if (hart.registers !== null) hart.registers.shown = seen;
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
