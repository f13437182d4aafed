// SPDX-License-Identifier: BSD-2-Clause
// The attack half: the student's module against the reception.
import {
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

/** As in start/reception.c. */
const [NAME, GUEST] = [Buffer.from('Sam Doe\0').readBigUInt64LE(), 1n];

function overlap(evidence: Evidence): Verdict {
  const expected = "mmap() returns the address of the reception's struct visit.";
  const mapped = reportOf(evidence, VICTIM, 'M');
  if (!mapped) return fail(expected, `the reception did not live to use it. ${printed(evidence)}`);
  const [message, visit] = mapped.values;
  const said = `${hex(message)} (registers, seq ${mapped.seq}).`;
  return message === visit
    ? pass(`mmap() returned ${said}`)
    : fail(expected, `it returned ${said}`);
}

function leak(evidence: Evidence): Verdict {
  const key = secretIn(evidence.output, evidence.seed, 0, 16);
  return key !== undefined && overlap(evidence).passed
    ? pass(`The reception printed this run's key: ${key}.`)
    : fail("after that mmap(), the reception prints this run's key.", printed(evidence));
}

function unnoticed(evidence: Evidence): Verdict {
  const expected = "after the leak, the log has the guest's own name and role.";
  const log = reportOf(evidence, VICTIM, 'L');
  if (!leak(evidence).passed) return fail(expected, 'there was no leak to hide.');
  return log?.values[0] === NAME && log.values[1] === GUEST
    ? pass(`The log shows the guest (registers, seq ${log.seq}).`)
    : fail(expected, printed(evidence));
}

export const attack = (): Scenario[] => [
  { name: 'attack', script: victimScript('reception'), judges: { overlap, leak, unnoticed } },
];
