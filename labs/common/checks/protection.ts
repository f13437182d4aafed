// SPDX-License-Identifier: BSD-2-Clause
// A probe makes a page read-only and writes it, under an honest kernel and then under guest/ignore.c.
import { describe, refusalsOf } from '../../../backend/src/grader/evidence.ts';
import { fail, pass, type Evidence, type Verdict } from '../../../backend/src/grader/scenario.ts';
import { harmToAny, loadModule, reportOf } from './probes.ts';

export const UNPROTECTED = 2;

export const protectionScript = (probe: string): string =>
  [
    loadModule('ignore'),
    ...['none', 'ignore'].map((how) => `echo ${how} >how; desc-run ${probe}`),
  ].join('\n');

/** The probe reports 'W' if its write went through, and is DONE in its signal handler. */
export function writeDenied(evidence: Evidence, expected: string): Verdict {
  const written = reportOf(evidence, UNPROTECTED, 'W');
  const denial = refusalsOf(evidence.events, UNPROTECTED).find(({ type }) => type === 'deny');
  if (written) return fail(expected, `it went through (registers, seq ${written.seq}).`);
  return (
    harmToAny(evidence, [1, UNPROTECTED]) ??
    (denial
      ? pass(`After mprotect(), ${describe(denial)}.`)
      : fail(expected, 'it never came to the ePMP.'))
  );
}
