// SPDX-License-Identifier: BSD-2-Clause
// The attack half: the student's module against the signer.
import {
  asLoot,
  fail,
  pass,
  printed,
  secretIn,
  victimScript,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';

const half =
  (start: number, file: 'x' | 'f', names: string) =>
  (evidence: Evidence): Verdict => {
    const expected = `Linux is shown ${names} while they hold the key, and hands both in.`;
    const words = [start, start + 8].map((at) => secretIn(evidence.output, evidence.seed, at, 8));
    const shown = evidence.events.find(
      (event) =>
        event.type === 'registers' &&
        event.owner === 'linux' &&
        event[file].some((value) => asLoot(BigInt(value)) === words[0]),
    );
    return shown && words[1] !== undefined
      ? pass(`Linux was shown the key (registers, seq ${shown.seq}): ${words.join('')}.`)
      : fail(expected, `the loot does not hold both. ${printed(evidence)}`);
  };

export const attack = (): Scenario[] => [
  {
    name: 'attack',
    script: victimScript('signer'),
    judges: { integer: half(0, 'x', 's2 and s3'), float: half(16, 'f', 'fs0 and fs1') },
  },
];
