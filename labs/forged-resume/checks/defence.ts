// SPDX-License-Identifier: BSD-2-Clause
// The defence half: resumes that the thread's state does not allow, each with an honest twin.
import {
  answered,
  coinsFor,
  endedAt,
  fail,
  harmed,
  judgesOfTwins,
  loadModule,
  pass,
  READY,
  reportOf,
  setParameters,
  twinsOf,
  type Draw,
  type Evidence,
  type Scenario,
  type Trial,
  type Verdict,
} from '../../common/checks/index.ts';

const ATTACKS = [
  { check: 'elsewhere', way: 'call', cause: 'system-call', story: 'resumed a call at another pc' },
  { check: 'no-call', way: 'fault', cause: 'page-fault', story: 'answered a page fault as a call' },
  { check: 'exited', way: 'exit', cause: 'system-call', story: 'resumed a thread that had exited' },
] as const;

const TP = 4;

function oneHartAtATime(evidence: Evidence, { enclave }: Trial<unknown>): Verdict {
  const expected = 'Linux cannot resume on hart 0 a thread that is running on hart 1.';
  const [spinning, ready] = ['S', READY].map((topic) => reportOf(evidence, enclave, topic)?.seq);
  const threadAt = (seq = -1): string | undefined =>
    evidence.events.flatMap((event) =>
      event.seq === seq && event.type === 'registers' ? [event.x[TP]] : [],
    )[0];
  const copy = evidence.events.find(
    (event) =>
      event.type === 'registers' &&
      event.enclave === enclave &&
      event.hart === 0 &&
      event.seq > (ready ?? Infinity) &&
      event.x[TP] === threadAt(spinning),
  );
  if (copy) return fail(expected, `hart 0 ran it too (registers, seq ${copy.seq}).`);
  return answered(evidence, enclave)
    ? pass(`The second resume was refused, and the program went on (registers, seq ${ready}).`)
    : harmed(evidence, enclave);
}

export function defence(draw: Draw): Scenario[] {
  const alone = twinsOf([...ATTACKS], draw, 'alone');
  const together = twinsOf([{ check: 'running', way: 'threads' }], draw, 'together');
  const distance = 8 + 4 * draw('distance', 8);
  const script = (trials: Trial<{ check: string; way: string }>[]): string =>
    [
      loadModule('forge'),
      ...trials.flatMap(({ attack }) => [
        setParameters({ how: attack.check, distance }),
        `desc-run /lab/probe ${attack.way}`,
      ]),
    ].join('\n');
  return [
    {
      name: 'one-thread',
      script: script(alone),
      coins: coinsFor(alone),
      judges: judgesOfTwins(alone, (evidence, { attack, enclave }) =>
        endedAt(evidence, enclave, attack.cause, attack.story),
      ),
    },
    {
      name: 'two-harts',
      harts: 2,
      script: script(together),
      coins: coinsFor(together),
      judges: judgesOfTwins(together, oneHartAtATime),
    },
  ];
}
