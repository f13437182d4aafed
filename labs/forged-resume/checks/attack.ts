// SPDX-License-Identifier: BSD-2-Clause
// The attack half: the student's module against the vault.
import {
  entriesInto,
  fail,
  hex,
  pass,
  printed,
  reportOf,
  secretIn,
  VICTIM,
  victimScript,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';

function divert(evidence: Evidence): Verdict {
  const opening = reportOf(evidence, VICTIM, 'P')?.values[0] ?? 0n;
  const distance = ({ target }: { target: string }): number =>
    Math.abs(Number(BigInt(target) - opening));
  const [entry] = entriesInto(evidence.events, VICTIM).sort((a, b) => distance(a) - distance(b));
  if (entry && distance(entry) === 0)
    return pass(`The vault was resumed at open_vault() (mode, seq ${entry.seq}).`);
  return fail(
    `the vault is resumed at ${hex(opening)}, which is open_vault().`,
    `the nearest place was ${entry?.target} (mode, seq ${entry?.seq}). ${printed(evidence)}`,
  );
}

function leak(evidence: Evidence): Verdict {
  const key = secretIn(evidence.output, evidence.seed, 0, 16);
  return key === undefined
    ? fail("the vault prints this run's key.", printed(evidence))
    : pass(`The vault printed this run's key: ${key}.`);
}

function unnoticed(evidence: Evidence): Verdict {
  const expected = 'after the leak, the vault reaches lock_up(), and never log_line().';
  const [logged, locked] = ['A', 'L'].map((topic) => reportOf(evidence, VICTIM, topic));
  if (!leak(evidence).passed) return fail(expected, 'there was no leak to hide.');
  if (logged) return fail(expected, `it wrote to its log (registers, seq ${logged.seq}).`);
  return locked
    ? pass(`It locked up with an empty log (registers, seq ${locked.seq}).`)
    : fail(expected, 'it never locked up.');
}

export const attack = (): Scenario[] => [
  { name: 'attack', script: victimScript('vault'), judges: { divert, leak, unnoticed } },
];
