// SPDX-License-Identifier: BSD-2-Clause
// The rack's bus, as start/rack.h and device/bus.c define it.
import type { Note } from '../../../trace/src/notes.ts';

export const NODES = [0, 1, 2, 3];
export const BLOCK = 32n;
export const memoryOf = (node: number): bigint => 0x1000n + 2n * BLOCK * BigInt(node);
export const bufferOf = (node: number): bigint => 0x2000n + BLOCK * BigInt(node);

const ZONES = ['nowhere', 'node', 'buffer', 'ram', 'pool'] as const;
const STATUSES = ['passed', 'blocked', 'fault'] as const;

export interface Transfer {
  seq: number;
  node: number;
  address: bigint;
  size: bigint;
  writes: boolean;
  byLinux: boolean;
  status: (typeof STATUSES)[number];
  zone: (typeof ZONES)[number];
}

export const transferOf = ({
  seq,
  values: [node, address, size, flags, status, zone],
}: Note): Transfer => ({
  seq,
  node: Number(node),
  address,
  size,
  writes: (flags & 1n) !== 0n,
  byLinux: (flags & 2n) !== 0n,
  status: STATUSES[Number(status) - 1] ?? 'fault',
  zone: ZONES[Number(zone)] ?? 'nowhere',
});

export const transfersIn = (notes: Note[]): Transfer[] =>
  notes.filter(({ by, topic }) => by === 'device' && topic === 'dma').map(transferOf);

export function targetOf({ zone, address }: Transfer): string {
  if (zone === 'node') return `node ${(address - memoryOf(0)) / (2n * BLOCK)}`;
  if (zone === 'buffer') return `buffer ${(address - bufferOf(0)) / BLOCK}`;
  return `${{ pool: 'enclave ', ram: 'RAM ', nowhere: '' }[zone]}0x${address.toString(16)}`;
}

export const sentenceOf = (transfer: Transfer): string =>
  `node ${transfer.node} ${transfer.writes ? 'writes' : 'reads'} ${targetOf(transfer)}`;
