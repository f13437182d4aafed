// SPDX-License-Identifier: BSD-2-Clause
// The model of memory time, over the notes of device/vm.c. The checks and the picture both use it.
import type { Note } from '../../../trace/src/notes.ts';

/** In the order in which they are recorded. */
export const PLACED = ['stencil', 'cg', 'bfs', 'search'] as const;
export type Placed = (typeof PLACED)[number];

/** As in start/models.h. */
export const NODES = [0, 1, 2, 3];
const [LOCAL_WAIT, REMOTE_WAIT, SERVICE] = [4, 10, 6];
const MAX_PAGES = 128;

/** By page, the accesses of each thread. */
export type Usage = number[][];

export interface Launch {
  name: Placed;
  seq: number;
  pages: number;
  pins: { seq: number; page: number; node: number }[];
  usage: Usage;
  /** Of its last note. */
  end: number;
}

export function launchesOf(notes: Note[]): Launch[] {
  const launches: Launch[] = [];
  for (const { seq, topic, values } of notes.filter(({ by }) => by === 'device')) {
    const [program = 0, page = 0, ...rest] = values.map((each) => Number(BigInt.asIntN(64, each)));
    const [name, launch] = [PLACED[program], launches.at(-1)];
    if (topic === 'sev-vm' && name) {
      launches.push({ name, seq, pages: Math.min(page, MAX_PAGES), pins: [], usage: [], end: seq });
    } else if (launch && topic.startsWith('sev-')) {
      if (topic === 'sev-pin') launch.pins.push({ seq, page, node: rest[0] ?? 0 });
      else launch.usage.push(rest);
      launch.end = seq;
    }
  }
  return launches;
}

export const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

export type NodeOf = (page: number) => number | undefined;

export function pinnedBy({ pins }: Launch): NodeOf {
  const nodes = new Map(pins.map(({ page, node }) => [page, node]));
  return (page) => nodes.get(page);
}

export function costOf(usage: Usage, nodeOf: NodeOf) {
  const overPages = (each: (by: number[], node?: number) => number): number =>
    sum(usage.map((by, page) => each(by, nodeOf(page))));
  const waits = NODES.map((thread) =>
    overPages((by, node) => (by[thread] ?? 0) * (node === thread ? LOCAL_WAIT : REMOTE_WAIT)),
  );
  const loads = NODES.map((own) => overPages((by, node) => (node === own ? sum(by) : 0)));
  const total = overPages(sum) || 1;
  return {
    time: Math.max(...waits) + SERVICE * Math.max(...loads),
    /** Each controller's part of all accesses. */
    shares: loads.map((load) => load / total),
    local: overPages((by, node) => by[node ?? -1] ?? 0) / total,
  };
}

/** No placement takes less: each page is with its chief user, and yet all work is shared evenly. */
export function floorOf(usage: Usage): number {
  const [total, local] = [sum(usage.map(sum)), sum(usage.map((by) => Math.max(...by)))];
  return (local * LOCAL_WAIT + (total - local) * REMOTE_WAIT + total * SERVICE) / NODES.length;
}

export const timeOf = (launch: Launch): number => costOf(launch.usage, pinnedBy(launch)).time;

export const overFloor = (launch: Launch): number => timeOf(launch) / floorOf(launch.usage);

/** Against first touch, which puts all on the hypervisor's node. */
export const speedUp = (launch: Launch): number =>
  costOf(launch.usage, () => 0).time / timeOf(launch);
