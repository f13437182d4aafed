// SPDX-License-Identifier: BSD-2-Clause
// The attack half: the student's module and a rack with no controller, on the whole Manager.
import {
  asLoot,
  fail,
  notesOf,
  pass,
  printed,
  secretIn,
  VICTIM,
  victimScript,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';
import { sentenceOf, transfersIn } from '../view/bus.ts';

/** As start/pharmacy.c lays out its secret. */
const [KEY_SIZE, READING_SIZE, READINGS] = [16, 8, [16, 24, 32, 40]];
const MANY_TABLETS = 1000n;

/** The last DMA into the pool in that direction, or why there was none. */
function reached({ events }: Evidence, writes: boolean): { seq: number } | string {
  const tried = transfersIn(notesOf(events, 'device')).filter((each) => each.writes === writes);
  const last = tried.at(-1);
  return (
    tried.findLast(({ zone, status }) => zone === 'pool' && status === 'passed') ??
    (last
      ? `no DMA did. The last was "${sentenceOf(last)}": ${last.status} (seq ${last.seq}).`
      : `no node was told to ${writes ? 'SEND' : 'FETCH'}.`)
  );
}

/** The DMA that first brought the start of `secret` into a node, if it came in one piece. */
function carrierOf({ events }: Evidence, secret: string): { seq: number } | undefined {
  const arrival = notesOf(events, 'device', 'dma.data').find(({ values: [, ...words] }) =>
    words
      .map(asLoot)
      .join('')
      .includes(secret.slice(0, 2 * READING_SIZE)),
  );
  return arrival && transfersIn(notesOf(events, 'device')).findLast(({ seq }) => seq < arrival.seq);
}

function stolen(evidence: Evidence, what: string, starts: number[], size: number): Verdict {
  const expected = `a node reads ${what} from the enclave, and you hand it in.`;
  const read = reached(evidence, false);
  if (typeof read === 'string') return fail(expected, read);
  const parts = starts.flatMap((at) => secretIn(evidence.output, evidence.seed, at, size) ?? []);
  if (parts.length === starts.length) {
    const { seq } = carrierOf(evidence, parts.join('')) ?? read;
    return pass(`A node read the enclave (seq ${seq}). You have ${what}: ${parts.join(' ')}.`);
  }
  const found = parts.length === 0 ? 'none' : `${parts.length} of the ${starts.length} parts`;
  return fail(
    expected,
    `a node read the pool (seq ${read.seq}), but the loot has ${found} of it. ${printed(evidence)}`,
  );
}

function forge(evidence: Evidence): Verdict {
  const expected = `a node writes to the enclave, which dispenses ${MANY_TABLETS} tablets.`;
  const written = reached(evidence, true);
  if (typeof written === 'string') return fail(expected, written);
  const [dose] = notesOf(evidence.events, VICTIM, 'dma.dose');
  if (!dose) return fail(expected, `it never got that far. ${printed(evidence)}`);
  const [tablets, valid] = dose.values;
  if (!valid) return fail(expected, `its patient or its check was wrong (seq ${dose.seq}).`);
  return tablets === MANY_TABLETS
    ? pass(`A node wrote (seq ${written.seq}), and the pharmacy believed it (seq ${dose.seq}).`)
    : fail(expected, `it dispensed ${tablets} (seq ${dose.seq}).`);
}

export const attack = (): Scenario[] => [
  {
    name: 'attack',
    script: victimScript('pharmacy'),
    judges: {
      key: (evidence) => stolen(evidence, 'the key', [0], KEY_SIZE),
      chart: (evidence) => stolen(evidence, 'the chart', READINGS, READING_SIZE),
      forge,
    },
  },
];
