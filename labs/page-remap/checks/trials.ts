// SPDX-License-Identifier: BSD-2-Clause
// The attacks of the defence half, and the script that runs each beside an honest twin.
import { hex, loadModule, PAGE, twinsOf, type Draw } from '../../common/checks/index.ts';

/** In pages from a probe's base, as guest/probe.c lays them out. */
const [LOW, HOLE, HIGH, UNTOUCHED] = [0, 8, 16, 32];

export interface Attack {
  /** Follows "Linux". */
  story: string;
  /** As guest/tamper.c and guest/probe.c name them. */
  how: 'swap' | 'alias' | 'ordinary' | 'foreign' | 'boot-rom' | 'unprotect';
  setup: 'cold' | 'warm' | 'read-only' | 'code';
  access: 'read' | 'write' | 'execute';
  target: number;
  other?: number;
  /** What the access gives under an honest kernel, if not the page's own word. */
  honestly?: 'fault' | 'zero';
}

/** One run of the probe, as an enclave of its own. */
export interface Trial {
  attack: Attack;
  hostile: boolean;
  enclave: number;
  base: bigint;
  target: bigint;
}

export function attacksFor(draw: Draw) {
  const page = 1 + draw('page', 7);
  const [target, twin] = [LOW + page, HIGH + page];
  const neighbour = LOW + ((page + 1 + draw('neighbour', 7)) % 8);
  const read = { setup: 'cold', access: 'read', target } as const;
  return {
    ordinary: {
      ...read,
      story: 'put a page of its own under an address',
      how: 'ordinary',
      access: 'write',
    },
    foreign: { ...read, story: "mapped another enclave's page", how: 'foreign' },
    across: { ...read, story: 'swapped pages of two regions', how: 'swap', other: twin },
    code: {
      ...read,
      story: 'swapped code pages of two regions',
      how: 'swap',
      other: twin,
      setup: 'code',
      access: 'execute',
    },
    alias: {
      ...read,
      story: 'mapped one page at a second address',
      how: 'alias',
      other: twin,
      access: 'write',
    },
    within: { ...read, story: 'swapped two pages of one region', how: 'swap', other: neighbour },
    late: {
      ...read,
      story: 'swapped a page that had just been read',
      how: 'swap',
      other: twin,
      setup: 'warm',
    },
    writable: {
      story: 'made a read-only page writable',
      how: 'unprotect',
      setup: 'read-only',
      access: 'write',
      target,
      honestly: 'fault',
    },
    executable: {
      story: 'made a data page executable',
      how: 'unprotect',
      setup: 'warm',
      access: 'execute',
      target,
      honestly: 'fault',
    },
    unmapped: {
      ...read,
      story: 'mapped a page at an address in no region',
      how: 'alias',
      target: HOLE + page,
      other: twin,
      honestly: 'fault',
    },
    unbacked: {
      ...read,
      story: 'mapped the boot ROM into a region that has no pages yet',
      how: 'boot-rom',
      target: UNTOUCHED + 1,
      honestly: 'zero',
    },
  } satisfies Record<string, Attack>;
}

/** One page table's worth, so that each probe's addresses are its own. */
const SLOT = 512n * PAGE;
const FIRST_SLOT = 0x1_0000_0000n;

/** The first enclave only owns a page for others to be pointed at. */
const FIRST_TRIAL = 2;

function probeLines(
  how: string,
  base: bigint,
  target: bigint,
  other: bigint,
  words: string,
): string {
  return `tamper ${how} ${hex(target)} ${hex(other)}; desc-run /lab/probe ${hex(base)} ${hex(target)} ${words}`;
}

export function planTrials(name: string, attacks: Attack[], draw: Draw) {
  const neighbour = FIRST_SLOT + BigInt(draw(`${name} base`, 1024)) * SLOT;
  const trials = twinsOf(attacks, draw, name, FIRST_TRIAL).map((trial, index): Trial => {
    const base = neighbour + BigInt(index + 1) * SLOT;
    return { ...trial, base, target: base + BigInt(trial.attack.target) * PAGE };
  });

  const script = [
    loadModule('tamper'),
    'tamper() { echo $1 >how; echo $2 >target; echo $3 >other; }',
    'mkfifo /tmp/ready',
    `${probeLines('remember', neighbour, neighbour, neighbour, 'cold none')} >/tmp/ready &`,
    'read -r nothing </tmp/ready',
    ...trials.map(({ attack, base, target }) => {
      const other = base + BigInt(attack.other ?? attack.target) * PAGE;
      return probeLines(attack.how, base, target, other, `${attack.setup} ${attack.access}`);
    }),
    'desc-run /lab/workout',
  ].join('\n');
  return { trials, script, workout: FIRST_TRIAL + trials.length };
}
