// SPDX-License-Identifier: BSD-2-Clause
// The Manager's table of each enclave's memory. Linux reaches a page by an address of its own,
// so only the physical one says whose memory a touch or a denial was in.
import type { EventOf } from '../schema.ts';
import type { MachineState } from '../state.ts';
import { KEPT, remember } from './limits.ts';

/** Addresses are numbers here, for speed. User and physical ones are far below 2^53. */
export interface Region {
  enclave: number;
  va: number;
  /** 0 until Linux has backed it. */
  pa: number;
  size: number;
  perms: EventOf<'region'>['perms'];
}

const paOf = (region: Region, va: number): number => region.pa && region.pa + va - region.va;

/** Whose byte this is, and at which of its addresses. */
export function ownerOf(
  state: MachineState,
  pa: number,
): { enclave: number; va: number } | undefined {
  const region = state.regions.find(
    (each) => each.pa !== 0 && pa >= each.pa && pa < each.pa + each.size,
  );
  return region && { enclave: region.enclave, va: region.va + pa - region.pa };
}

/** The physical address that the Manager has bound to this one. */
export function boundAt(state: MachineState, enclave: number, va: number): number | undefined {
  const region = state.regions.find(
    (each) => each.enclave === enclave && va >= each.va && va < each.va + each.size,
  );
  return region?.pa ? paOf(region, va) : undefined;
}

export function changeRegion(state: MachineState, event: EventOf<'region'>): void {
  const { enclave, change, size, perms } = event;
  const [va, pa] = [Number(event.va), Number(event.pa)];
  const old = cutOut(state, enclave, va, va + size);
  if (change === 'map' || change === 'back') add(state, { enclave, va, pa, size, perms });
  if (change === 'protect') for (const region of old) add(state, { ...region, perms });
  if (change === 'discard') for (const region of old) add(state, { ...region, pa: 0 });
}

export function releaseAll(state: MachineState, enclave: number): void {
  cutOut(state, enclave, 0, Infinity);
}

function add(state: MachineState, added: Region): void {
  let [start, end] = [added.va, added.va + added.size];
  for (const other of state.regions) {
    if (other.enclave !== added.enclave || other.perms !== added.perms) continue;
    if (paOf(other, added.va) !== added.pa || (other.pa === 0) !== (added.pa === 0)) continue;
    if (other.va + other.size === added.va) start = other.va;
    if (other.va === added.va + added.size) end = other.va + other.size;
  }
  if (end - start > added.size) cutOut(state, added.enclave, start, end);
  if (end > start)
    remember(
      state.regions,
      { ...added, va: start, pa: paOf(added, start), size: end - start },
      KEPT.regions,
    );
}

/** Removes a range, and returns the parts that were in it. */
function cutOut(state: MachineState, enclave: number, start: number, end: number): Region[] {
  const isCut = (region: Region): boolean =>
    region.enclave === enclave && region.va < end && region.va + region.size > start;
  const part = (region: Region, from: number, to: number): Region => ({
    ...region,
    va: from,
    pa: paOf(region, from),
    size: to - from,
  });
  const cut = state.regions.filter(isCut);
  if (cut.length > 0) state.regions = state.regions.filter((region) => !isCut(region));
  return cut.map((region) => {
    const last = region.va + region.size;
    if (region.va < start) remember(state.regions, part(region, region.va, start), KEPT.regions);
    if (last > end) remember(state.regions, part(region, end, last), KEPT.regions);
    return part(region, Math.max(region.va, start), Math.min(last, end));
  });
}
