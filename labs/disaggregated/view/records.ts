// SPDX-License-Identifier: BSD-2-Clause
// What the fabric's device records, for the picture and the checks. The numbers are start/dmpu.h's.
import type { Note } from '../../../trace/src/notes.ts';

export const TOPICS = ['dmpu-use', 'dmpu-set', 'dmpu-ask', 'dmpu-ans'];
export const FABRIC_SIZE = 0x80000n;
export const SLOTS = 8;
export const NODES = [0, 1];
export const NO_OWNER = 0xff;
export const [LINUX, INSPECTOR, ANY_JOB] = [0, 0xfffe, 0xffff];
export const [READ, WRITE, EXECUTE] = [1n, 2n, 4n];
export const REQUESTS = ['create', 'share', 'unshare', 'protect', 'free'] as const;

export type Verb = (typeof REQUESTS)[number] | 'read' | 'write' | 'fetch' | 'rewrite';

export interface Entry {
  base: bigint;
  size: bigint;
  owner: number;
  nodes: number;
  permissions: bigint;
  job: number;
}

/** By slot. */
export type Table = (Entry | undefined)[];

export interface Deed {
  node: number;
  job: number;
  verb: Verb;
  address: bigint;
  size: bigint;
  /** The word of an access, or the node or permissions of a request. */
  value: bigint;
}

export interface FabricRecord extends Deed {
  seq: number;
  /** A request has none until its answer. */
  allowed?: boolean;
  /** The seq of that answer. */
  answered?: number;
  /** Why the D-MPU refused. */
  reason?: string;
  /** That decided an access, or that a rewrite names. */
  slot?: number;
  /** Of a rewrite. */
  entry?: Entry;
}

const REASONS = [
  undefined,
  'no entry',
  'not in the node map',
  'wrong job',
  'no permission',
  'no such slot',
  'not the inspector',
  'not the owner',
];

const field = (word: bigint, shift: bigint, bits = 8): number =>
  Number(BigInt.asUintN(bits, word >> shift));

const judged = (verdict: number) => ({ allowed: verdict === 0, reason: REASONS[verdict] });

const entryOf = (base: bigint, size: bigint, rule: bigint): Entry => ({
  base,
  size,
  owner: field(rule, 0n),
  nodes: field(rule, 8n),
  permissions: BigInt(field(rule, 16n)),
  job: field(rule, 24n, 16),
});

function recordOf({ seq, topic, values }: Note): FabricRecord | undefined {
  const [actor, what, address, size, value, verdict] = values;
  const common = { seq, node: field(actor, 0n), job: field(actor, 8n, 16), address, size, value };
  if (topic === 'dmpu-use') {
    const verb = what === READ ? 'read' : what === WRITE ? 'write' : 'fetch';
    const slot = field(verdict, 8n);
    return { ...common, verb, ...judged(field(verdict, 0n)), ...(slot < SLOTS && { slot }) };
  }
  if (topic === 'dmpu-set') {
    const entry = entryOf(address, size, value);
    return { ...common, verb: 'rewrite', slot: Number(what), entry, ...judged(Number(verdict)) };
  }
  const verb = topic === 'dmpu-ask' ? REQUESTS[Number(what)] : undefined;
  return verb && { ...common, verb };
}

/** Of both nodes, in the order in which they happened. An answer goes into its request. */
export function recordsOf(notes: Note[]): FabricRecord[] {
  const records: FabricRecord[] = [];
  const pending = new Map<number, FabricRecord | undefined>();
  for (const note of notes.filter(({ by }) => by === 'device')) {
    const [record, node] = [recordOf(note), field(note.values[0], 0n)];
    const request = pending.get(node);
    if (record) records.push(record);
    if (note.topic === 'dmpu-ask') pending.set(node, record);
    if (note.topic === 'dmpu-ans' && request)
      [request.allowed, request.answered] = [note.values[1] === 1n, note.seq];
  }
  return records;
}

export const emptyTable = (): Table => Array<undefined>(SLOTS).fill(undefined);

export function tableAfter(table: Table, { entry, allowed, slot = SLOTS }: FabricRecord): Table {
  if (!entry || !allowed || slot >= SLOTS) return table;
  return table.with(slot, entry.size > 0n ? entry : undefined);
}
