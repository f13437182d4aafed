// SPDX-License-Identifier: BSD-2-Clause
// The defence half: the student's function on several genomes, under a kernel that watches pages.
import {
  loadModule,
  answered,
  DONE,
  fail,
  harmed,
  pass,
  READY,
  reportOf,
  type Draw,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';

const [MARKERS, KINDS] = [24, 16];

/** As start/main.c and start/risk.h define it. */
const riskOf =
  (genome: number[]) =>
  (key: bigint): bigint =>
    genome.reduce(
      (risk, kind) =>
        BigInt.asUintN(64, 31n * risk + ((key * BigInt(2 * kind + 1)) ^ BigInt(kind))),
      0n,
    );

/** What Linux could see of one call of the function. `trail` stands for the pages that faulted. */
function observed(evidence: Evidence, enclave: number) {
  const [from = 0, to = 0] = [READY, DONE].map((topic) => reportOf(evidence, enclave, topic)?.seq);
  const trail = evidence.output.match(/^trail \d+$/gm)?.[enclave - 1];
  const run = { from, trail, faults: 0, calls: 0, instructions: 0 };
  let entered = 0;
  for (const event of evidence.events) {
    if (event.type !== 'mode' || event.seq < from || event.seq > to) continue;
    if (event.to === 'U') entered = event.time;
    else if (event.from === 'U') run.instructions += event.time - entered;
    // The hardware counts an instruction that faults, and how often the ePMP misses is not the student's doing.
    if (event.cause.endsWith('-fault')) run.instructions--;
    if (event.cause === 'page-fault') run.faults++;
    if (event.cause === 'system-call') run.calls++;
  }
  return run;
}

type Run = ReturnType<typeof observed>;

const summaryOf = ({ faults, trail, instructions, from }: Run): string =>
  `${faults} faults (${trail}) in ${instructions} instructions (registers, seq ${from})`;

function alike(evidence: Evidence, genomes: number[][], what: 'trail' | 'instructions'): Verdict {
  const wrong = genomes.findIndex((genome, at) => !answered(evidence, at + 1, riskOf(genome)));
  if (wrong >= 0) return harmed(evidence, wrong + 1);
  const [first, runs] = [observed(evidence, 1), genomes.map((_, at) => observed(evidence, at + 1))];
  // Its own calls could switch the watching off. The one call is the report of its answer.
  const calling = runs.find(({ calls }) => calls !== 1);
  if (calling)
    return fail('risk_of() makes no system call.', `it made one after seq ${calling.from}.`);
  const other = runs.find((run) => run[what] !== first[what] || run.faults !== first.faults);
  return other
    ? fail(
        `the same ${what === 'trail' ? 'pages fault, in the same order' : 'number of instructions'}, whatever the genome.`,
        `one took ${summaryOf(first)}, and another ${summaryOf(other)}.`,
      )
    : pass(`Each genome took ${summaryOf(first)}.`);
}

export function defence(draw: Draw): Scenario[] {
  const drawn = (name: string): number[] =>
    Array.from({ length: MARKERS }, (_, at) => draw(`${name} ${at}`, KINDS));
  const genomes = [
    drawn('first'),
    drawn('second'),
    ...[0, KINDS - 1].map((kind) => drawn('').fill(kind)),
  ];
  const runs = genomes.flatMap((genome) => [
    `desc-run /tmp/risk ${genome.map((kind) => kind.toString(16)).join('')} >/dev/null 2>&1`,
    'echo "trail $(cat trail)"',
  ]);
  const pages = (evidence: Evidence): Verdict => alike(evidence, genomes, 'trail');
  return [
    {
      name: 'watched',
      script: ['echo 0 >/proc/sys/kernel/randomize_va_space', loadModule('watch'), ...runs].join(
        '\n',
      ),
      judges: {
        pages,
        steady: (evidence) =>
          pages(evidence).passed ? alike(evidence, genomes, 'instructions') : pages(evidence),
      },
    },
  ];
}
