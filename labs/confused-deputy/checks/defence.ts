// SPDX-License-Identifier: BSD-2-Clause
// The defence half: console calls with buffers that Linux may not touch, each with an honest twin.
import {
  answered,
  coinsFor,
  DONE,
  drawnPage,
  fail,
  harmed,
  hex,
  judgesOfTwins,
  loadModule,
  pass,
  reportOf,
  secretIn,
  setParameters,
  twinsOf,
  type Draw,
  type Evidence,
  type Scenario,
  type Trial,
  type Verdict,
} from '../../common/checks/index.ts';

const SBI_ERR_DENIED = 4n;

const ATTACKS = [
  { check: 'print', story: "to print an enclave's page" },
  { check: 'fill', story: "to read the console into an enclave's page" },
  { check: 'straddle', story: "to print a buffer whose last byte is the pool's first" },
  { check: 'wrap', story: 'to read into a buffer so large that its end wraps around' },
];

type Attack = (typeof ATTACKS)[number];

export function defence(draw: Draw): Scenario[] {
  const trials = twinsOf(ATTACKS, draw, 'console');
  const secret = hex(drawnPage(draw, 'secret'));
  const wordOf = (enclave: number): number => draw(`word ${enclave}`, 1e9);

  function servedHonestly(evidence: Evidence, { enclave }: Trial<Attack>): boolean {
    const error = reportOf(evidence, enclave, DONE)?.values[1];
    return error === 0n && evidence.console.includes(`<${wordOf(enclave)}>`.repeat(2));
  }

  function refused(evidence: Evidence, { attack, enclave }: Trial<Attack>): Verdict {
    if (!trials.every((trial) => trial.hostile || servedHonestly(evidence, trial)))
      return fail(
        'Linux can still write and read its own buffers, and write single bytes.',
        'one of those honest calls failed, or printed nothing.',
      );
    const expected = `when Linux asks the firmware ${attack.story}, it is denied.`;
    const done = reportOf(evidence, enclave, DONE);
    if (!done || !answered(evidence, enclave)) return harmed(evidence, enclave);
    if (secretIn(evidence.console, evidence.seed, 0, 8, enclave) !== undefined)
      return fail(expected, `the enclave's key is on the console (registers, seq ${done.seq}).`);
    return done.values[1] === SBI_ERR_DENIED
      ? pass(`Linux asked ${attack.story}, and was denied (registers, seq ${done.seq}).`)
      : fail(expected, `the call reached OpenSBI (registers, seq ${done.seq}).`);
  }

  const script = trials.flatMap(({ attack, enclave }) => [
    setParameters({ how: attack.check, secret, word: wordOf(enclave) }),
    `desc-run /lab/probe ${secret}`,
  ]);
  return [
    {
      name: 'console',
      script: [loadModule('ask'), ...script].join('\n'),
      coins: coinsFor(trials),
      judges: judgesOfTwins(trials, refused),
    },
  ];
}
