// SPDX-License-Identifier: BSD-2-Clause
// What the mailbox saves: the starting file's ordinary calls, against the solution's HotCalls.
import type { Figure } from '../../bench/figure.ts';
import { evidenceFor } from '../../bench/lab-run.ts';
import { entriesInto } from '../common/checks/index.ts';
import { callsIn, scriptFor, switchesDuring, TRIALS } from './checks/trials.ts';

const TRIAL = { ...TRIALS.fast, rounds: 1000 };

async function costOf(source?: 'start') {
  const stage = { script: scriptFor([TRIAL]) };
  const evidence = await evidenceFor('hotcalls', 'fast', { source, stage });
  const calls = callsIn(evidence, TRIAL);
  if (calls.length !== 2 * TRIAL.rounds || calls.some(({ back }) => !back))
    throw new Error(`The requester did not finish:\n${evidence.output}`);
  const entries = entriesInto(evidence.events, TRIAL.enclave);
  const [first = 0, last = 0] = [entries[0]?.seq, entries.at(-1)?.seq];
  const life = evidence.events.filter(
    ({ type, seq }) => type === 'mode' && seq >= first && seq <= last,
  );
  return {
    switches: switchesDuring(evidence, calls),
    inAll: life.length,
  };
}

export default async function* hotcalls(): AsyncGenerator<Figure> {
  const [ordinary, hot] = [await costOf('start'), await costOf()];
  for (const [name, { switches, inAll }] of [
    ['ordinary calls', ordinary],
    ['HotCalls', hot],
  ] as const) {
    yield {
      name: `${2 * TRIAL.rounds} ${name}`,
      value: switches,
      unit: 'switches',
      note: `${inAll} with the program's start and end`,
    };
  }
  yield {
    name: 'fewer mode switches',
    value: ordinary.switches / Math.max(hot.switches, 1),
    unit: 'times',
    least: 100,
    note: 'on both harts, once the mailbox is open; none counts as one',
  };
}
