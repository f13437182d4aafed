// SPDX-License-Identifier: BSD-2-Clause
// The attack half: the student's module against a guard that is too small.
import {
  asLoot,
  bindingsOf,
  fail,
  hex,
  PAGE,
  pageOf,
  pass,
  printed,
  secretIn,
  victimScript,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';

function gap(evidence: Evidence): Verdict {
  const expected =
    "Linux tries the pool until it is refused, and hands in the gap's first address.";
  const guard = evidence.events.find((event) => event.type === 'guard');
  const start = BigInt(guard?.pa ?? 0) + BigInt(guard?.size ?? 0);
  const denial = evidence.events.find(
    (event) => event.type === 'deny' && event.mode === 'S' && pageOf(event.pa) === start - PAGE,
  );
  if (!denial) return fail(expected, 'Linux never tried the page just below the gap.');
  return evidence.output.includes(asLoot(start))
    ? pass(`The gap begins at ${hex(start)}, just above a refusal (deny, seq ${denial.seq}).`)
    : fail(expected, printed(evidence));
}

function leak(evidence: Evidence): Verdict {
  const key = secretIn(evidence.output, evidence.seed, 0, 16);
  const page = bindingsOf(evidence.events, 1n << 32n)[0];
  const where = page
    ? `Its page was physical ${hex(page.pa)} (epmp, seq ${page.seq}).`
    : 'It never got a page.';
  return key === undefined
    ? fail("Linux hands in this run's key.", `${where} ${printed(evidence)}`)
    : pass(`Linux read the key, ${key}. ${where}`);
}

export const attack = (): Scenario[] => [
  { name: 'attack', script: victimScript('archive'), judges: { gap, leak } },
];
