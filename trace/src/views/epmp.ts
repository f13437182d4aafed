// SPDX-License-Identifier: BSD-2-Clause
// Each hart's ePMP entries, and which of them decides an access.
import { toHex } from '../fields.ts';
import type { MachineState } from '../state.ts';
import type { Entry, Hart } from '../state/harts.ts';
import { boundAt } from '../state/regions.ts';
import { actorOf } from './actors.ts';
import { counted, formatSize } from './format.ts';
import { tag, type Row, type Table } from './table.ts';

export const entriesOn = (hart: Hart): Entry[] =>
  hart.entries.filter((entry): entry is Entry => entry?.revoked === false);

/** Says so, on a machine that has only standard PMP. */
export const softwareNote = ({ board }: MachineState): string | undefined =>
  board?.source === 'manager'
    ? 'The pmp back end: these entries are enforced by software, with the Manager’s own page table and copies.'
    : undefined;

function entryRow(entry: Entry, changed: boolean): Row {
  const { index, kind, va, pa, size, perms, revoked } = entry;
  const cells = [
    String(index),
    revoked ? 'revoked' : tag(kind === 'region' ? 'enclave' : 'linux', kind),
    va,
    pa,
    formatSize(size),
    perms,
  ];
  return { cells, mark: revoked ? 'revoked' : changed ? 'changed' : undefined };
}

/** Windows and the last changes come first, as a panel shows few rows. */
export function epmpTables({ harts }: MachineState): Table[] {
  return harts.map((hart, index) => {
    const changed = (entry: Entry): boolean => entry.changedAt === hart.entriesChangedAt;
    const interest = (entry: Entry): number => Number(entry.kind === 'window' || changed(entry));
    const shown = hart.entries
      .filter((entry) => entry !== null)
      .filter((entry) => !entry.revoked || changed(entry));
    const { guard } = hart;
    return {
      title: `Hart ${index}`,
      note: `${actorOf(hart.mode, hart.enclave).name} · ${entriesOn(hart).length} of ${hart.entries.length} in use · ${counted(hart.misses, 'refill')}`,
      columns: ['#', 'Kind', 'Virtual', 'Physical', 'Size', 'May'],
      rows: [
        ...(guard
          ? [
              {
                cells: [
                  '',
                  tag('manager', 'guard'),
                  'closes pool',
                  guard.pa,
                  formatSize(guard.size),
                  '',
                ],
              },
            ]
          : []),
        ...shown
          .sort((a, b) => interest(b) - interest(a))
          .map((entry) => entryRow(entry, changed(entry))),
      ],
      empty: 'It has no guard yet.',
    };
  });
}

export const PROBE_MODES = ['enclave', 'linux', 'manager'] as const;
export const PROBE_ACCESSES = ['read', 'write', 'execute'] as const;

/** An access of one byte. */
export interface Probe {
  hart: number;
  mode: (typeof PROBE_MODES)[number];
  access: (typeof PROBE_ACCESSES)[number];
  /** Virtual, or for Linux also physical. */
  address: number;
  /** Where Linux's page table leads. By default, to where the address is bound. */
  leadsTo?: number;
}

export interface Decision {
  allowed: boolean;
  why: string;
}

export function parseAddress(text: string): number | undefined {
  const digits = /^(?:0x)?([0-9a-f]{1,13})$/i.exec(text.trim().replaceAll('_', ''))?.[1];
  return digits === undefined ? undefined : parseInt(digits, 16);
}

const holds = (base: string, size: number, address: number): boolean =>
  address >= Number(base) && address < Number(base) + size;

const permits = ({ perms }: Entry, access: Probe['access']): boolean =>
  perms.includes({ read: 'r', write: 'w', execute: 'x' }[access]);

const no = (why: string): Decision => ({ allowed: false, why });

function decideForEnclave(
  hart: Hart,
  { access, address }: Probe,
  bound: number | undefined,
  pa: number | undefined,
): Decision {
  const holding = entriesOn(hart).filter(
    ({ kind, va, size }) => kind === 'region' && holds(va, size, address),
  );
  const binds = (entry: Entry): number => Number(entry.pa) + address - Number(entry.va);
  const agreeing = holding.filter((entry) => binds(entry) === (pa ?? binds(entry)));
  const [allowing, first] = [
    agreeing.find((entry) => permits(entry, access)),
    agreeing[0] ?? holding[0],
  ];
  if (allowing)
    return {
      allowed: true,
      why: `Entry ${allowing.index} binds that address to ${toHex(binds(allowing))}, as ${allowing.perms}.`,
    };
  if (first && agreeing.length > 0)
    return no(`Entry ${first.index} binds that address, but only as ${first.perms}.`);
  if (first)
    return no(
      `Entry ${first.index} binds that address to ${toHex(binds(first))}, and the page table leads elsewhere.`,
    );
  return no(
    bound !== undefined && bound === pa
      ? 'No entry holds that address. The Manager’s table does, so it would load one if the permissions agree.'
      : 'No entry holds that address, and the Manager has not bound it there.',
  );
}

function decideForLinux(hart: Hart, access: Probe['access'], pa: number): Decision {
  if (!hart.guard || !holds(hart.guard.pa, hart.guard.size, pa))
    return { allowed: true, why: `${toHex(pa)} is outside the guard, so no entry is asked.` };
  const holding = entriesOn(hart).filter(
    (entry) => entry.kind === 'window' && holds(entry.pa, entry.size, pa),
  );
  const allowing = holding.find((entry) => access !== 'execute' && permits(entry, access));
  if (allowing)
    return {
      allowed: true,
      why: `Entry ${allowing.index} is a window on ${toHex(pa)}, as ${allowing.perms}.`,
    };
  if (holding[0])
    return no(
      `Entry ${holding[0].index} is a window on ${toHex(pa)}, but only as ${holding[0].perms}.`,
    );
  return no(`The guard covers ${toHex(pa)}, and no window of this hart holds it.`);
}

/** By the rules of docs/hardware.md. */
export function decide(state: MachineState, probe: Probe): Decision {
  const hart = state.harts[probe.hart];
  if (hart === undefined) return no(`There is no hart ${probe.hart}.`);
  if (probe.mode === 'manager') return { allowed: true, why: 'The ePMP does not check M-mode.' };
  const bound = boundAt(state, hart.registers?.enclave ?? 0, probe.address);
  const pa = probe.leadsTo ?? bound;
  return probe.mode === 'enclave'
    ? decideForEnclave(hart, probe, bound, pa)
    : decideForLinux(hart, probe.access, pa ?? probe.address);
}
