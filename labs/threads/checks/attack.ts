// SPDX-License-Identifier: BSD-2-Clause
// The attack half: the student's module against the laboratory, on two harts.
import {
  fail,
  pass,
  readAndHandedIn,
  reportOf,
  VICTIM,
  victimScript,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';

const bufferOf = (evidence: Evidence): bigint => reportOf(evidence, VICTIM, 'P')?.values[0] ?? 0n;

function loaded(evidence: Evidence): Verdict {
  const entry = evidence.events.find(
    (event) =>
      event.type === 'epmp' &&
      event.kind === 'window' &&
      event.hart === 1 &&
      BigInt(event.va) === bufferOf(evidence),
  );
  return entry
    ? pass(`Hart 1 loaded the buffer's window (epmp, seq ${entry.seq}).`)
    : fail(
        "hart 1 loads an entry for the buffer's window.",
        'it never touched the buffer while the window was open.',
      );
}

const leak = (evidence: Evidence): Verdict =>
  readAndHandedIn(evidence, 'the key in the buffer', bufferOf(evidence));

export const attack = (): Scenario[] => [
  { name: 'attack', harts: 2, script: victimScript('laboratory'), judges: { loaded, leak } },
];
