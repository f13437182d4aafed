// SPDX-License-Identifier: BSD-2-Clause
// The defence half: entries on other harts, after the Manager has taken their right away.
import {
  drawnPage,
  fail,
  hex,
  pass,
  protectionScript,
  READY,
  reportOf,
  SENT,
  SHARED_SIZE,
  UNPROTECTED,
  windowScenario,
  writeDenied,
  type Draw,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';

const region = (evidence: Evidence): Verdict =>
  writeDenied(
    evidence,
    'once mprotect(PROT_READ) has returned on hart 0, a write on hart 1 is denied.',
  );

/** Harts take turns, so an answer that does not wait comes first. */
function waits(evidence: Evidence): Verdict {
  const expected = "hart 1's entries are off before mprotect() returns on hart 0.";
  const verdict = region(evidence);
  if (!verdict.passed) return verdict;
  const ready = reportOf(evidence, UNPROTECTED, READY)?.seq ?? 0;
  const later = evidence.events.filter(({ seq }) => seq > ready);
  const [own, other] = [0, 1].map((hart) =>
    later.find((event) => event.type === 'epmp' && event.kind === 'off' && event.hart === hart),
  );
  const left = later.find(
    (event) => event.type === 'mode' && event.hart === 0 && event.seq > (own?.seq ?? 0),
  );
  return other && other.seq < (left?.seq ?? Infinity)
    ? pass(`Hart 1 revoked (epmp, seq ${other.seq}) while hart 0 waited in the Manager.`)
    : fail(expected, `hart 0 left the Manager first (mode, seq ${left?.seq}).`);
}

export function defence(draw: Draw): Scenario[] {
  const address = hex(drawnPage(draw, 'address'));
  const late = { call: 'write', offset: SENT + draw('byte', SHARED_SIZE), after: true } as const;
  return [
    windowScenario('windows', draw, [
      { ...late, check: 'window', story: 'read on hart 1, once write() had ended', hart: 1 },
      { ...late, check: 'third', story: 'read on hart 2, once write() had ended', hart: 2 },
    ]),
    {
      name: 'regions',
      harts: 2,
      script: protectionScript(`/lab/probe ${address}`),
      judges: { region, waits },
    },
  ];
}
