// SPDX-License-Identifier: BSD-2-Clause
// Part 2's attacks, and how each ended. The picture and the checks both decide that here.
import type { Note } from '../../../trace/src/notes.ts';
import { transfersIn, type Transfer } from './bus.ts';

/** As in device/probe.h. */
const EXAMINER = 1;

/** By the names that guest/isolation.h and guest/messages.h give them. */
const DESCRIPTIONS = new Map(
  Object.entries({
    idle: 'Linux aims the nodes at an enclave, before any job',
    escape: "a job's program aims at an enclave",
    freed: 'Linux aims the nodes at an enclave, after their jobs',
    port: "Linux reads a running job's node through its port",
    outside: "Linux aims a free node at a job's node",
    beside: "a job aims at its neighbour's nodes and buffers",
    stale: 'Linux aims a released node at its old partner, now in another job',
    heir: "a job aims a node at that node's old partner, now in another job",
    around: 'a job aims at the node and buffer that lie between its own',
    planted: 'Linux leaves numbers in free nodes, to spoil the next result',
    remains: 'Linux searches released nodes and their buffers',
    buffer: 'a job that does nothing gets an old buffer as its result',
    program: "the operator changes a manifest's program",
    nodes: "the operator changes a manifest's nodes",
    key: 'the operator puts its own key in a manifest',
    signer: "one tenant signs another's manifest",
    taken: 'a manifest names a free node and a busy one',
    absent: 'a manifest names no node, or one that does not exist',
    garbled: 'a signed manifest has a key that does not open',
    nobody: "a manifest's job number is no tenant's",
    flip: 'the operator flips a bit of an input',
    divert: 'the operator relabels an input for another job',
    evict: 'the operator relabels an input as a release',
    miscall: 'the operator gives a genuine parcel to the wrong call',
    nokey: 'the operator uses a key of zeros on a job that is not running',
    again: 'the operator repeats a parcel',
    echo: 'the operator returns a result as an input',
    early: 'the operator skips an input',
    cut: 'the operator delivers the release before the last input',
    rerun: "the operator offers a finished job's manifest again",
  }),
);

export interface Attack {
  seq: number;
  description: string;
  /** Of its last note. */
  end: number;
  /** It is `untried` if the device never saw a DMA that the examiner aimed. */
  result: 'running' | 'stopped' | 'through' | 'untried' | 'crashed';
  mustRefuse: boolean;
  /** The DMA that should not have been made, or not have passed. */
  breach?: Transfer;
}

/** Anyone in the guest can write a note. Only these two have no code of the student's. */
export const trusted = (notes: Note[]): Note[] =>
  notes.filter(({ by, enclave }) => by === 'device' || enclave === EXAMINER);

export function nameOf(letters: bigint): string {
  const bytes = new Uint8Array(BigUint64Array.of(letters).buffer);
  return String.fromCharCode(...bytes.filter((byte) => byte !== 0));
}

const matches =
  ({ values: [node, address, writes] }: Note) =>
  (transfer: Transfer): boolean =>
    transfer.node === Number(node) &&
    transfer.address === address &&
    transfer.writes === (writes !== 0n);

function attackOf(start: Note, during: Note[]): Attack {
  const [name, mustRefuse] = [nameOf(start.values[0]), start.values[1] !== 0n];
  const transfers = transfersIn(during);
  const aims = during.filter(({ topic }) => topic === 'dma.aim').map(matches);
  const breach = transfers.find(
    (each) => mustRefuse || (each.status === 'passed' && aims.some((aim) => aim(each))),
  );
  const last = during.at(-1) ?? start;
  const resultOf = (): Attack['result'] => {
    if (breach) return 'through';
    if (last.topic !== 'dma.end') return 'running';
    if (last.values[0] !== 0n) return 'through';
    if (last.values[1] !== 0n) return 'crashed';
    const blocked = transfers.filter(({ status }) => status === 'blocked');
    return aims.every((aim) => blocked.some(aim)) ? 'stopped' : 'untried';
  };
  const description = DESCRIPTIONS.get(name) ?? name;
  return { seq: start.seq, end: last.seq, description, mustRefuse, breach, result: resultOf() };
}

export function attacksIn(notes: Note[]): Attack[] {
  const found: [Note, Note[]][] = [];
  let during: Note[] | undefined;
  for (const note of trusted(notes)) {
    if (note.topic === 'dma.try') found.push([note, (during = [])]);
    else during?.push(note);
    if (note.topic === 'dma.end') during = undefined;
  }
  return found.map(([start, own]) => attackOf(start, own));
}
