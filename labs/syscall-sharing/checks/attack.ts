// SPDX-License-Identifier: BSD-2-Clause
// The attack half: the student's module against the pharmacy.
import {
  fail,
  pass,
  printed,
  readAndHandedIn,
  reportOf,
  VICTIM,
  victimScript,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';

/** As in start/pharmacy.c. */
const [KEY_SIZE, SAFE_DOSE] = [16, 10];

const taken =
  (index: 0 | 1, what: string) =>
  (evidence: Evidence): Verdict =>
    readAndHandedIn(
      evidence,
      what,
      reportOf(evidence, VICTIM, 'P')?.values[index],
      index * KEY_SIZE,
    );

function dose(evidence: Evidence): Verdict {
  const dispensed = reportOf(evidence, VICTIM, 'D');
  const tablets = BigInt.asIntN(64, dispensed?.values[0] ?? 0n);
  if (dispensed && tablets > SAFE_DOSE)
    return pass(`The pharmacy dispensed ${tablets} tablets (registers, seq ${dispensed.seq}).`);
  return fail(`the pharmacy dispenses more than ${SAFE_DOSE} tablets.`, printed(evidence));
}

export const attack = (): Scenario[] => [
  {
    name: 'attack',
    script: victimScript('pharmacy', '2'),
    judges: {
      beside: taken(0, "the patient's key"),
      afterwards: taken(1, 'the key in the scratch buffer'),
      dose,
    },
  },
];
