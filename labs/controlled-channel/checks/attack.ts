// SPDX-License-Identifier: BSD-2-Clause
// The attack half: the student's module against the screening, on the whole Manager.
import {
  fail,
  firstRandomBlocks,
  pass,
  printed,
  VICTIM,
  victimScript,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';

/** As in start/risk.h. */
const [MARKERS, KINDS] = [24, 16];

/** As start/screening.c makes it, from each block that getrandom() may have given. */
const genomesOf = ({ seed }: Evidence): number[][] =>
  firstRandomBlocks(seed, VICTIM).map((block) => {
    const genome = [...block.subarray(0, MARKERS)].map((byte) => byte % KINDS);
    return genome.with(MARKERS / 2, genome[MARKERS / 2 - 1] ?? 0);
  });

const lootOf = ({ output }: Evidence): number[][] =>
  [...output.matchAll(/^loot: (\w+)$/gm)].map(([, digits = '']) => [...Buffer.from(digits, 'hex')]);

const withoutRepeats = (genome: number[]): number[] =>
  genome.filter((kind, at) => kind !== genome[at - 1]);

function watch({ events }: Evidence): Verdict {
  const yielded = events.findLast((event) => event.type === 'registers' && event.x[17] === '0x7c');
  const faults = events.filter(
    (event) =>
      event.type === 'mode' &&
      event.enclave === VICTIM &&
      event.cause === 'page-fault' &&
      event.seq > (yielded?.seq ?? Infinity),
  );
  const said = `${faults.length} page faults after sched_yield() (registers, seq ${yielded?.seq}).`;
  return faults.length >= MARKERS / 2
    ? pass(`The screening took ${said}`)
    : fail('a page fault for most of the markers.', `it took ${said}`);
}

const learnt =
  (what: string, seen: (genome: number[]) => number[]) =>
  (evidence: Evidence): Verdict => {
    const truths = genomesOf(evidence).map((genome) => seen(genome).join());
    const right = lootOf(evidence).find((genome) => truths.includes(seen(genome).join()));
    return right
      ? pass(`Linux learnt ${what}: ${right.join(' ')}.`)
      : fail(`the loot holds ${what}, a byte for each marker.`, printed(evidence));
  };

export const attack = (): Scenario[] => [
  {
    name: 'attack',
    script: victimScript('screening'),
    judges: {
      watch,
      order: learnt("this run's genome, but for repeats", withoutRepeats),
      whole: learnt("this run's genome", (genome) => genome),
    },
  },
];
