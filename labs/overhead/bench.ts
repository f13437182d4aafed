// SPDX-License-Identifier: BSD-2-Clause
// The thesis' finding: an enclave pays at its traps and its launch, which a long job hardly feels.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findGem5 } from '../../backend/src/machine/gem5.ts';
import type { Gem5Stats } from '../../backend/src/machine/spec.ts';
import { scratch, timed } from '../../bench/command.ts';
import { percent, type Figure } from '../../bench/figure.ts';
import { evidenceFor } from '../../bench/lab-run.ts';
import type { Evidence } from '../common/checks/index.ts';
import { readsOf, reportFor } from './checks/reads.ts';
import { recordOf } from './checks/record.ts';
import { scriptFor } from './checks/tuning.ts';
import { BUDGETS, jobOf } from './view/jobs.ts';
import { lengthOf, shown, totalOf } from './view/ledger.ts';
import { priceOf, SUBJECTS, WAYS } from './view/prices.ts';

const LAB = 'overhead';
const LONG_JOB_COPIES = 300;
const unit = 'instructions';

let state = 1;
const READS = readsOf((_, limit) => (state = (state * 48271) % 0x7fffffff) % limit);

async function* prices(): AsyncGenerator<Figure> {
  const { notes, eventAt } = recordOf(await evidenceFor(LAB, 'call'));
  for (const [subject, { name }] of SUBJECTS.entries()) {
    if (/mystery|stalling/.test(name)) continue;
    const [plain = NaN, value = NaN] = WAYS.map((way) => {
      const price = priceOf(notes, eventAt, subject, way);
      return price && totalOf(price.split);
    });
    yield { name: `${name}, in an enclave`, value, unit, note: `plain: ${shown(plain)}` };
  }
}

function costsOf(evidence: Evidence) {
  const [plain = NaN, enclave = NaN] = WAYS.map((way) => {
    const job = jobOf(recordOf(evidence).notes, way);
    return job && lengthOf(job);
  });
  return { plain, enclave, note: `plain: ${shown(plain)}` };
}

async function* jobs(): AsyncGenerator<Figure> {
  const start = costsOf(await evidenceFor(LAB, 'lean', { source: 'start' }));
  yield { name: 'wasteful job', value: start.enclave, unit, note: start.note };
  const tuned = costsOf(await evidenceFor(LAB, 'lean'));
  yield { name: 'tuned job', value: tuned.enclave, unit, most: BUDGETS.lean, note: tuned.note };
  const stage = { script: scriptFor(READS, LONG_JOB_COPIES) };
  const { enclave, plain, note } = costsOf(await evidenceFor(LAB, 'lean', { stage }));
  const name = `overhead, ${LONG_JOB_COPIES} times the reads`;
  yield { name, value: percent(enclave / plain), unit: '%', most: 5, note };
}

/** By the commands of the handout. */
async function* cycles(): AsyncGenerator<Figure> {
  const [folder, root, file] = [scratch(), scratch(), join(scratch(), 'stats.json')];
  await timed(['lab', 'start', LAB, folder, '--solution']);
  await timed(['lab', 'run', LAB, folder, '--half', 'defence', '--keep', root]);
  writeFileSync(join(root, 'reads'), `${READS.join('\n')}\n`);
  const run = ['run', '--machine', 'gem5', '--harts', '1', '--memory', '128M', '--root', root];
  const ways = { plain: ['--native'], enclave: [], encrypted: ['--encrypt-memory'] };
  for (const [way, options] of Object.entries(ways)) {
    const program = ['--', '/tmp/distinct', '/reads'];
    const { output } = await timed([...run, ...options, '--stats', file, ...program]);
    if (String(output) !== reportFor(READS)) throw new Error(`The ${way} report is wrong on gem5.`);
    const stats = JSON.parse(readFileSync(file, 'utf8')) as Gem5Stats;
    const note = `loading: ${shown(stats.measuring_cycles)}`;
    yield { name: `tuned job on gem5, ${way}`, value: stats.cycles, unit: 'cycles', note };
  }
}

export default async function* measure(): AsyncGenerator<Figure> {
  yield* prices();
  yield* jobs();
  if (findGem5() !== undefined) yield* cycles();
}
