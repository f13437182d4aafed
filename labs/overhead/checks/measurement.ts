// SPDX-License-Identifier: BSD-2-Clause
// The first half: the student's prices, against those that the hardware saw the referee pay.
import {
  allOf,
  fail,
  pass,
  printed,
  type Draw,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';
import { shown, totalOf } from '../view/ledger.ts';
import { agrees, claimOf, priceOf, SUBJECTS, toleranceFor, WAYS } from '../view/prices.ts';
import { FIXED_ADDRESSES, recordOf } from './record.ts';

/** guest/mystery.c makes five numbers of eight coins each. */
const COINS = 40;

const PLACES = { plain: 'in a plain process', enclave: 'in an enclave' };

const SCRIPT = [
  FIXED_ADDRESSES,
  'insmod /lab/mystery.ko && head -c 65536 /dev/zero >/tmp/data || exit',
  '/lab/referee; desc-run /lab/referee',
  'echo "A plain process:"; /tmp/measure',
  'echo "An enclave:"; desc-run /tmp/measure',
].join('\n');

function priced(evidence: Evidence, check: string): Verdict {
  const { notes, eventAt } = recordOf(evidence);
  const verdicts = SUBJECTS.flatMap(({ name, check: own }, subject) =>
    (own === check ? WAYS : []).map((way) => {
      const what = `the ${name} ${PLACES[way]}`;
      const [price, claim] = [priceOf(notes, eventAt, subject, way), claimOf(notes, subject, way)];
      if (!price) return fail(`the referee runs ${what}.`, `it did not. ${printed(evidence)}`);
      const total = totalOf(price.split);
      const truth = `${shown(total)} instructions (note, seq ${price.seq})`;
      const expected = `for ${what}, within ${100 * toleranceFor(subject)}% of the referee's ${truth}.`;
      if (!claim) return fail(expected, `your program gave no price. ${printed(evidence)}`);
      return agrees(subject, claim.value, total)
        ? pass(`You priced ${what} at ${shown(claim.value)}, and it took ${truth}.`)
        : fail(expected, `you priced it at ${shown(claim.value)} (note, seq ${claim.seq}).`);
    }),
  );
  return allOf(verdicts);
}

export const measurement = (draw: Draw): Scenario[] => [
  {
    name: 'measurement',
    script: SCRIPT,
    coins: Array.from({ length: COINS }, (_, at) => draw(`toll ${at}`, 2) === 1),
    judges: Object.fromEntries(
      SUBJECTS.map(({ check }) => [check, (evidence: Evidence) => priced(evidence, check)]),
    ),
  },
];
