// SPDX-License-Identifier: BSD-2-Clause
// The accesses that the hardware refused, each with whose memory it was at that moment.
import { toHex, type Hex } from '../fields.ts';
import type { EventOf } from '../schema.ts';
import type { MachineState } from '../state.ts';
import { findEnclave } from './enclaves.ts';
import { KEPT, remember } from './limits.ts';
import { boundAt, ownerOf } from './regions.ts';

export interface Denial extends EventOf<'deny'> {
  /** `va` is where the owner has those bytes. Null if they are no enclave's. */
  owner: { id: number; name: string; pid: number; va: Hex } | null;
  /** For an enclave's own access: where the Manager has bound that address, if anywhere. */
  boundTo: Hex | null;
}

function describeOwner(state: MachineState, pa: number): Denial['owner'] {
  const owner = ownerOf(state, pa);
  const enclave = owner && findEnclave(state, owner.enclave);
  if (owner === undefined || enclave === undefined) return null;
  const { id, name, pid } = enclave;
  return { id, name, pid, va: toHex(owner.va) };
}

export function recordDenial(state: MachineState, event: EventOf<'deny'>): void {
  const bound = boundAt(state, event.enclave, Number(event.address));
  const owner = describeOwner(state, Number(event.pa));
  state.counts.denials++;
  remember(
    state.denials,
    { ...event, owner, boundTo: bound === undefined ? null : toHex(bound) },
    KEPT.denials,
  );
}
