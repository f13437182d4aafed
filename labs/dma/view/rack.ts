// SPDX-License-Identifier: BSD-2-Clause
// The state of the rack, from the device's notes.
import type { Note } from '../../../trace/src/notes.ts';
import { BLOCK, bufferOf, memoryOf, NODES, transferOf, type Transfer } from './bus.ts';

export interface Route {
  address: bigint;
  size: bigint;
}

export interface Rack {
  /** There is none in part 1. */
  filter: 'absent' | 'off' | 'on';
  nodes: { job: bigint; routes: Map<bigint, Route> }[];
  /** The blocks' words, by their addresses on the bus. */
  blocks: Map<bigint, bigint[]>;
  transfers: Transfer[];
}

const emptyRack = (filter: Rack['filter']): Rack => ({
  filter,
  nodes: NODES.map(() => ({ job: 0n, routes: new Map() })),
  blocks: new Map(),
  transfers: [],
});

export function rackAfter(notes: Note[]): Rack {
  let rack = emptyRack('absent');
  for (const note of notes.filter(({ by }) => by === 'device')) {
    const [first, second, address, size] = note.values;
    const node = rack.nodes[Number(first)];
    if (note.topic === 'dma.on') rack = emptyRack('off');
    else if (note.topic === 'dma.gate') rack.filter = 'on';
    else if (note.topic === 'dma') rack.transfers.push(transferOf(note));
    else if (note.topic === 'dma.data') rack.blocks.set(first, note.values.slice(1, 5));
    else if (note.topic === 'dma.own' && node) node.job = second;
    else if (note.topic === 'dma.path') node?.routes.set(second, { address, size });
  }
  return rack;
}

/** A route that is not just one node's memory or buffer shows as numbers. */
export function routeName({ address, size }: Route): string {
  for (const node of NODES) {
    if (address === memoryOf(node) && size === 2n * BLOCK) return `node ${node}`;
    if (address === bufferOf(node) && size === BLOCK) return `buffer ${node}`;
  }
  return `0x${address.toString(16)}+${size}`;
}
