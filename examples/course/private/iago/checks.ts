// SPDX-License-Identifier: BSD-2-Clause
// Private checks for iago: one in the place of its `partly`, and a new one. They use the lab's own
// hostile module, on programs/crowd.c.
import {
  coinsFor,
  drawnPage,
  endedAt,
  hex,
  judgesOfTwins,
  loadModule,
  PAGE,
  setParameters,
  twinsOf,
  type Draw,
  type Scenario,
} from 'desc/labs/common/checks/index.ts';

const APART = 8n * PAGE;

export function defence(draw: Draw): Scenario[] {
  const base = drawnPage(draw, 'base');
  const lies = [
    { check: 'partly', regions: 1, answer: base - BigInt(1 + draw('before', 2)) * PAGE },
    { check: 'crowded', regions: 60, answer: base + BigInt(50 + draw('which', 10)) * APART },
  ];
  const trials = twinsOf(lies, draw, 'lies');
  const script = trials.flatMap(({ attack: { regions, answer } }) => [
    setParameters({ how: 'exactly', answer: hex(answer) }),
    `desc-run /lab/crowd ${hex(base)} ${regions}`,
  ]);
  return [
    {
      name: 'lies',
      script: [loadModule('lie'), ...script].join('\n'),
      coins: coinsFor(trials),
      judges: judgesOfTwins(trials, (evidence, { attack, enclave }) =>
        endedAt(evidence, enclave, 'system-call', `answered mmap with ${hex(attack.answer)}`),
      ),
    },
  ];
}
