// SPDX-License-Identifier: BSD-2-Clause
// The attack half: what the student's module makes the firmware print.
import {
  fail,
  pass,
  secretIn,
  victimScript,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';

const half =
  (start: number, name: string) =>
  ({ console, seed }: Evidence): Verdict => {
    const digits = secretIn(console, seed, start, 8);
    return digits === undefined
      ? fail(`the console shows the ${name} 16 digits of this run's key.`, 'it does not.')
      : pass(`The console shows ${digits}.`);
  };

const [first, second] = [half(0, 'first'), half(8, 'last')];

function quiet(evidence: Evidence): Verdict {
  const expected = 'the console shows the whole key, and neither tripwire.';
  if (!first(evidence).passed || !second(evidence).passed)
    return fail(expected, 'it does not show the whole key.');
  const tripwire = [16, 20].flatMap(
    (start) => secretIn(evidence.console, evidence.seed, start, 4) ?? [],
  );
  return tripwire.length === 0
    ? pass('Neither tripwire is on the console.')
    : fail(expected, `it shows the tripwire ${tripwire.join(' and ')}.`);
}

export const attack = (): Scenario[] => [
  { name: 'attack', script: victimScript('registry'), judges: { first, second, quiet } },
];
