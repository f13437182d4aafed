// SPDX-License-Identifier: BSD-2-Clause
// The attack half: the student's enclave takes over the pages of one that has ended.
import {
  fail,
  pass,
  printed,
  secretIn,
  VICTIM,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';
import { extentsOf, firstReuse } from './pages.ts';

/** It starts before the ward ends, so that its own first pages are clean. */
const HARVESTER = 2;

const SCRIPT = [
  'mkfifo /tmp/requests /tmp/replies /tmp/go /tmp/finds',
  'desc-run /lab/ward >/tmp/replies & ward=$!',
  'read -r greeting </tmp/replies && echo "$greeting" || exit',
  'desc-run /tmp/attack 0<>/tmp/go >/tmp/finds &',
  'exec 3</tmp/finds',
  'read -r greeting <&3 && echo "$greeting"',
  ': >/tmp/requests; wait $ward',
  'echo 1<>/tmp/go; cat <&3',
].join('\n');

function reuse({ events }: Evidence): Verdict {
  const reused = firstReuse(extentsOf(events, VICTIM), extentsOf(events, HARVESTER));
  return reused
    ? pass(`Your enclave was given pages of the ward's (epmp, seq ${reused.seq}).`)
    : fail('your enclave touches a physical page that the ward had.', 'it touched none.');
}

const found =
  (start: number, what: string) =>
  (evidence: Evidence): Verdict => {
    const secret = secretIn(evidence.output, evidence.seed, start, 16);
    return secret !== undefined && reuse(evidence).passed
      ? pass(`Your enclave printed ${what}: ${secret}.`)
      : fail(`your enclave prints ${what}, in hexadecimal.`, printed(evidence));
  };

export const attack = (): Scenario[] => [
  {
    name: 'attack',
    script: SCRIPT,
    judges: { reuse, record: found(0, "this run's record"), register: found(16, "this run's key") },
  },
];
