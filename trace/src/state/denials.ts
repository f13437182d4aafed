// SPDX-License-Identifier: BSD-2-Clause
// The accesses that the hardware refused, each with whose memory it was at that moment.
import type { Hex } from '../fields.ts';
import type { EventOf } from '../schema.ts';
import type { MachineState } from '../state.ts';
import { findEnclave } from './enclaves.ts';
import { extentAt } from './extents.ts';
import { KEPT, remember } from './limits.ts';

export interface Denial extends EventOf<'deny'> {
  /** `va` is where the owner has those bytes. Null if they are no enclave's. */
  owner: { id: number; name: string; pid: number; va: Hex } | null;
}

function ownerOf(state: MachineState, pa: number): Denial['owner'] {
  const extent = extentAt(state, pa);
  const enclave = extent && findEnclave(state, extent.enclave);
  if (extent === undefined || enclave === undefined) return null;
  const { id, name, pid } = enclave;
  return { id, name, pid, va: `0x${(extent.va + (pa - extent.pa)).toString(16)}` };
}

export function recordDenial(state: MachineState, event: EventOf<'deny'>): void {
  state.counts.denials++;
  remember(state.denials, { ...event, owner: ownerOf(state, Number(event.pa)) }, KEPT.denials);
}
