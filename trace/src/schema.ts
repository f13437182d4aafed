// SPDX-License-Identifier: BSD-2-Clause
// Every event, defined once. The decoder reads by this table, and `npm run generate` writes the
// C structures that QEMU and the Manager fill from it.
import { bytes, choice, hex, hexList, number, text, type Field } from './fields.ts';

/** Goes up when a field changes its meaning or goes away; new types and fields leave it alone. */
export const TRACE_VERSION = 1;

/** Of each window. */
export const BYTES_RECORDED = 128;

// RISC-V's own numbers. 2 is reserved.
const privilege = choice(['U', 'S', 'reserved', 'M']);
// Bit 0 is read, bit 1 write and bit 2 execute, as in an ePMP entry.
const perms = choice(['---', 'r--', '-w-', 'rw-', '--x', 'r-x', '-wx', 'rwx']);
const access = choice(['none', 'read', 'write', 'read-write', 'execute']);

const cause = choice(
  [
    'mret',
    'sret',
    'system-call',
    'sbi-call',
    'timer',
    'software-interrupt',
    'device-interrupt',
    'page-fault',
    'access-fault',
    'illegal-instruction',
    'breakpoint',
    'other',
  ],
  'cause',
);

const refusal = {
  mode: privilege,
  /** The enclave that the hart was running, or 0. */
  enclave: number,
  address: hex,
  pa: hex,
  size: number,
  access,
  pc: hex,
  reason: choice(
    ['pool-closed', 'wrong-direction', 'page-walk', 'no-region', 'remapped', 'permission'],
    'reason',
  ),
};

const ofThread = { enclave: number, thread: number };

/** An event's code on the wire is its place in these two tables, read as one. */
export const HARDWARE_EVENTS = {
  machine: {
    version: number,
    harts: number,
    entries: number,
    poolBase: hex,
    poolSize: number,
    /** 1 on gem5, where `time` counts cycles. */
    cycles: number,
  },
  mode: { from: privilege, to: privilege, cause, enclave: number, pc: hex, target: hex },
  registers: {
    owner: choice(['enclave', 'linux'], 'owner'),
    enclave: number,
    x: hexList(32),
    f: hexList(32),
    fcsr: hex,
  },
  guard: { pa: hex, size: number },
  epmp: {
    index: number,
    kind: choice(['off', 'region', 'window']),
    va: hex,
    pa: hex,
    size: number,
    perms,
  },
  miss: refusal,
  deny: refusal,
  touch: { mode: privilege, access, va: hex, pa: hex, size: number },
  /** What a readable window holds as its entry is loaded, or what Linux has written. */
  bytes: { pa: hex, size: number, data: bytes(BYTES_RECORDED / 8) },
  /** For a lab. The hardware vouches for who wrote it, and not for what it says. */
  note: {
    by: choice(['program', 'device'], 'by'),
    mode: privilege,
    enclave: number,
    topic: text(1),
    values: hexList(6),
  },
} as const;

export const MANAGER_EVENTS = {
  enclave: {
    id: number,
    state: choice(['created', 'running', 'killed', 'destroyed'], 'enclave'),
    /** Linux's word for the process, which the Manager does not check. */
    pid: number,
    name: text(2),
    /** Why it was killed, or "". */
    violation: text(3),
  },
  thread: { ...ofThread, state: choice(['created', 'exited'], 'thread') },
  region: {
    enclave: number,
    change: choice(['map', 'back', 'protect', 'discard', 'unmap'], 'region'),
    va: hex,
    pa: hex,
    size: number,
    perms,
  },
  syscall: {
    ...ofThread,
    number,
    name: text(3),
    handling: choice(['forwarded', 'answered', 'unsupported'], 'handling'),
    /** As Linux is shown them: 0 where the call does not use one. */
    args: hexList(6),
  },
  result: { ...ofThread, value: hex },
  share: { ...ofThread, window: number, syscall: text(3), va: hex, size: number, access },
  unshare: { ...ofThread, window: number },
  signal: { ...ofThread, number, handler: hex },
  identity: { enclave: number, identity: bytes(4) },
} as const;

interface Stamp<Source> {
  seq: number;
  /** Nanoseconds since power-on; instructions, in a deterministic run. */
  time: number;
  hart: number;
  source: Source;
}

type EventsOf<Table, Source> = {
  [Type in keyof Table]: Stamp<Source> & { type: Type } & {
    -readonly [Name in keyof Table[Type]]: Table[Type][Name] extends Field<infer Value>
      ? Value
      : never;
  };
}[keyof Table];

/** A record from the Manager's port that fits no Manager event. */
type Malformed = Stamp<'manager'> & { type: 'malformed'; code: number };

export type TraceEvent =
  | EventsOf<typeof HARDWARE_EVENTS, 'hardware' | 'manager'>
  | EventsOf<typeof MANAGER_EVENTS, 'manager'>
  | Malformed;

export type EventOf<Type extends TraceEvent['type']> = Extract<TraceEvent, { type: Type }>;

export interface Layout {
  type: string;
  source: TraceEvent['source'];
  fields: [string, Field<unknown>][];
  words: number;
}

function layoutsOf(
  table: Record<string, Record<string, Field<unknown>>>,
  source: Layout['source'],
): Layout[] {
  return Object.entries(table).map(([type, named]) => {
    const fields = Object.entries(named);
    return { type, source, fields, words: fields.reduce((sum, [, { words }]) => sum + words, 0) };
  });
}

/** By code. */
export const LAYOUTS = [
  ...layoutsOf(HARDWARE_EVENTS, 'hardware'),
  ...layoutsOf(MANAGER_EVENTS, 'manager'),
];

/** The bytes that open each record, in order. Four spare bytes and a 64-bit time follow. */
export const HEADER_BYTES = ['code', 'source', 'hart', 'words'] as const;
export const HEADER_SIZE = 16;
/** The last is the Manager of a machine without ePMP, which tells the hardware's events too. */
export const SOURCES = ['hardware', 'manager', 'stand-in'] as const;

/** The codes of records that are for the reader alone. They are no events, and have no seq. */
export const NOTICES = { entries: 253, running: 254, stopped: 255 } as const;

/** In the reader's command: set to run, with a lower bit for each code to stop at. */
export const RUN_BIT = 63;

export const codeOf = (type: TraceEvent['type']): number =>
  LAYOUTS.findIndex((layout) => layout.type === type);
