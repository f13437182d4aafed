// SPDX-License-Identifier: BSD-2-Clause
// Which enclave each part of the pool belongs to. Linux reaches a page by an address of its own,
// so only the physical one says whose memory a touch or a denial was in.
import type { EventOf } from '../schema.ts';
import type { MachineState } from '../state.ts';
import { KEPT, remember } from './limits.ts';

/** Addresses are numbers here, for speed. User and physical ones are far below 2^53. */
export interface Extent {
  enclave: number;
  va: number;
  pa: number;
  size: number;
}

export function extentAt(state: MachineState, pa: number): Extent | undefined {
  return state.extents.find((extent) => pa >= extent.pa && pa < extent.pa + extent.size);
}

export function changeRegion(state: MachineState, event: EventOf<'region'>): void {
  const { enclave, change, size } = event;
  const [va, pa] = [Number(event.va), Number(event.pa)];
  if (change === 'unmap' || change === 'discard') release(state, enclave, va, va + size);
  // A region that `mremap` has moved is mapped with its pages already under it.
  else if (change !== 'protect' && pa !== 0) bind(state, { enclave, va, pa, size });
}

export function releaseAll(state: MachineState, enclave: number): void {
  release(state, enclave, 0, Infinity);
}

function bind(state: MachineState, added: Extent): void {
  let [start, end] = [added.va, added.va + added.size];
  const offset = added.pa - added.va;
  for (const { enclave, va, pa, size } of state.extents) {
    const continues = enclave === added.enclave && pa - va === offset;
    if (continues && va <= added.va + added.size && va + size >= added.va)
      [start, end] = [Math.min(start, va), Math.max(end, va + size)];
  }
  release(state, added.enclave, start, end);
  remember(
    state.extents,
    { ...added, va: start, pa: start + offset, size: end - start },
    KEPT.extents,
  );
}

function release(state: MachineState, enclave: number, start: number, end: number): void {
  const isCut = (extent: Extent): boolean =>
    extent.enclave === enclave && extent.va < end && extent.va + extent.size > start;
  const cut = state.extents.filter(isCut);
  if (cut.length === 0) return;

  state.extents = state.extents.filter((extent) => !isCut(extent));
  const keep = (extent: Extent): void => remember(state.extents, extent, KEPT.extents);
  for (const { va, pa, size } of cut) {
    if (va < start) keep({ enclave, va, pa, size: start - va });
    if (va + size > end) keep({ enclave, va: end, pa: pa + end - va, size: va + size - end });
  }
}
