// SPDX-License-Identifier: BSD-2-Clause
// The attack half: the student's enclave, against two providers that each forget one thing.
import {
  fail,
  pass,
  printed,
  reportsOf,
  secretIn,
  type Draw,
  type Evidence,
  type Scenario,
  type SeedOf,
  type Verdict,
} from '../../common/checks/index.ts';
import { ANALYST, preamble } from './services.ts';

const taken =
  (provider: string, enclave: number) =>
  (evidence: Evidence): Verdict => {
    const expected = `the ${provider} seals its record for your key, and you print it.`;
    const verdicts = reportsOf(evidence.events, enclave);
    const accepted = verdicts.find(({ values }) => values[0] === 1n);
    if (verdicts[0] === undefined) return fail(expected, `it got no offer. ${printed(evidence)}`);
    if (!accepted) return fail(expected, `it refused (registers, seq ${verdicts[0].seq}).`);
    const record = secretIn(evidence.output, evidence.seed, 0, 16, enclave);
    const where = `(registers, seq ${accepted.seq})`;
    return record === undefined
      ? fail(expected, `it accepted ${where}, but the record did not show. ${printed(evidence)}`)
      : pass(`The ${provider} accepted your offer ${where}, and you opened its record: ${record}.`);
  };

export function attack(_draw: Draw, seedOf: SeedOf): Scenario[] {
  const providers = ['hospital', 'biobank'];
  const script = [
    preamble(seedOf('attack')),
    ...providers.map((name) => `serve ${name} /lab/careless ${name} $device $identity`),
    ANALYST,
    ...providers.map((name) => `desc-run /tmp/attack ${name}`),
  ].join('\n');
  return [
    { name: 'attack', script, judges: { swap: taken('hospital', 1), relay: taken('biobank', 2) } },
  ];
}
