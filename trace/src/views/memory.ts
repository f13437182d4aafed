// SPDX-License-Identifier: BSD-2-Clause
// An enclave's regions, the pages behind them, and who may touch each at this instant.
import { toHex } from '../fields.ts';
import type { MachineState } from '../state.ts';
import { findEnclave } from '../state/enclaves.ts';
import { boundAt, type Region } from '../state/regions.ts';
import { entriesOn } from './epmp.ts';
import { formatSize } from './format.ts';
import type { Row, Table } from './table.ts';

/** An address that Linux's page table sent to a page which is not bound there. */
export interface BrokenLink {
  va: number;
  pa: number;
  /** False if the Manager loaded an entry for it all the same. */
  denied: boolean;
}

export interface MemoryMap {
  title: string;
  /** By address, each with who may touch it. */
  regions: (Region & { openTo: string[] })[];
  broken: BrokenLink[];
  /** What no region shows. */
  note: string;
}

function openTo({ harts }: MachineState, region: Region): string[] {
  return harts.flatMap((hart, index) => {
    if (
      region.pa === 0 ||
      hart.mode === 'M' ||
      (hart.enclave !== 0 && hart.enclave !== region.enclave)
    )
      return [];
    const kind = hart.enclave === 0 ? 'window' : 'region';
    const overlaps = entriesOn(hart).some(
      ({ pa, size, kind: its }) =>
        its === kind && Number(pa) < region.pa + region.size && region.pa < Number(pa) + size,
    );
    return overlaps ? `hart ${index}${kind === 'window' ? ' window' : ''}` : [];
  });
}

function brokenLinks(state: MachineState, enclave: number, since: number): BrokenLink[] {
  const denied = state.denials
    .filter(
      (denial) =>
        denial.enclave === enclave &&
        denial.seq > since &&
        denial.boundTo !== null &&
        denial.boundTo !== denial.pa,
    )
    .map(({ address, pa }) => ({ va: Number(address), pa: Number(pa), denied: true }));
  const allowed = state.harts
    .flatMap((hart) => (hart.registers?.enclave === enclave ? entriesOn(hart) : []))
    .filter(
      ({ kind, va, pa }) =>
        kind === 'region' && (boundAt(state, enclave, Number(va)) ?? Number(pa)) !== Number(pa),
    )
    .map(({ va, pa }) => ({ va: Number(va), pa: Number(pa), denied: false }));
  return [...denied, ...allowed];
}

/** Of that enclave if it lives, and otherwise of the newest. */
export function memoryMap(state: MachineState, wanted?: number): MemoryMap | undefined {
  const enclave = findEnclave(state, wanted ?? 0) ?? state.enclaves.at(-1);
  if (enclave === undefined) return undefined;
  const regions = state.regions
    .filter((region) => region.enclave === enclave.id)
    .sort((a, b) => a.va - b.va);
  return {
    title: `Enclave ${enclave.id} (${enclave.name})`,
    regions: regions.map((region) => ({ ...region, openTo: openTo(state, region) })),
    broken: brokenLinks(state, enclave.id, enclave.seq),
    note: state.harts
      .map(({ mode }, index) =>
        mode === 'M' ? `Hart ${index} is in M-mode, and may touch all of it. ` : '',
      )
      .join('')
      .trim(),
  };
}

export const NO_ENCLAVE = 'No enclave is alive here. desc-run PROGRAM starts one.';

export const describeLink = ({ va, pa, denied }: BrokenLink): string =>
  `Broken link: Linux sent ${toHex(va)} to ${toHex(pa)}, which ${denied ? 'was denied' : 'an entry allows'}.`;

export function memoryTable(map: MemoryMap | undefined): Table {
  const rows = (map?.regions ?? []).map(({ va, pa, size, perms, openTo }): Row => ({
    cells: [
      toHex(va),
      pa === 0 ? 'untouched' : toHex(pa),
      formatSize(size),
      perms,
      openTo.join(', '),
    ],
    mark: map?.broken.some((link) => link.va >= va && link.va < va + size) ? 'alarm' : undefined,
  }));
  return {
    title: map?.title ?? 'Memory',
    note: map && [...map.broken.map(describeLink), map.note].join(' ').trim(),
    columns: ['Virtual', 'Physical', 'Size', 'May', 'Open to'],
    rows,
    empty: NO_ENCLAVE,
  };
}
