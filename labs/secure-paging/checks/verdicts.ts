// SPDX-License-Identifier: BSD-2-Clause
// What both halves' judges share.
import { pass, printed, fail, type Evidence, type Verdict } from '../../common/checks/index.ts';

/** The first failure, or else all that each verdict says. */
export const allOf = (verdicts: Verdict[]): Verdict =>
  verdicts.find(({ passed }) => !passed) ??
  pass(verdicts.map(({ feedback }) => feedback).join('\n'));

export const times = (ratio: number): string => `${ratio.toFixed(2)} times`;

export const stoppedEarly = (evidence: Evidence, name: string, seq = 0): Verdict =>
  fail(
    `your code serves ${name} to its end.`,
    `it crashed or exited first, after seq ${seq}. ${printed(evidence)}`,
  );
