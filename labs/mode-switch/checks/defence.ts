// SPDX-License-Identifier: BSD-2-Clause
// The defence half: the hardware's record of what Linux was shown, beside the true registers.
import type { EventOf } from '../../../trace/src/schema.ts';
import {
  allOf,
  fail,
  harmToAny,
  pass,
  READY,
  reportOf,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';

const PROBE = 1;
const A7 = 17;

type Registers = EventOf<'registers'>;

interface Exit {
  cause: string;
  truth: Registers;
  shown: Registers;
}

/** Each time that the probe's registers were full, and Linux took over. */
function exitsOf(evidence: Evidence): Exit[] {
  const [from = 0, to = 0] = [READY, 'F'].map((topic) => reportOf(evidence, PROBE, topic)?.seq);
  const exits: Exit[] = [];
  let [cause, truth]: [string, Registers?] = [''];
  for (const event of evidence.events.filter(({ seq }) => seq > from && seq < to)) {
    if (event.type === 'mode' && event.from === 'U') cause = event.cause;
    if (event.type !== 'registers') continue;
    if (event.owner === 'enclave') truth = event;
    else if (truth) exits.push({ cause, truth, shown: event });
  }
  return exits;
}

/** `leak` names a register that gives a true value away. */
function nothingShown(
  evidence: Evidence,
  what: string,
  leak: (exit: Exit) => string | undefined,
): Verdict {
  const expected = `at a timer interrupt, a page fault and a system call, Linux is shown ${what}.`;
  const exits = exitsOf(evidence);
  const missing = ['timer', 'page-fault', 'system-call'].find(
    (cause) => !exits.some((exit) => exit.cause === cause),
  );
  if (missing) return fail(expected, `Linux never took over at a ${missing}.`);
  const first = exits.find(leak);
  return first
    ? fail(
        expected,
        `at a ${first.cause}, ${leak(first)} held a true value (registers, seq ${first.shown.seq}).`,
      )
    : pass(
        `In ${exits.length} traps Linux was shown ${what} (registers, seq ${exits[0]?.shown.seq}).`,
      );
}

function leakIn({ truth, shown, cause }: Exit, file: 'x' | 'f'): string | undefined {
  const secrets = new Set([...truth.x, ...truth.f].filter((value) => BigInt(value) !== 0n));
  const isCallNumber = (index: number): boolean =>
    file === 'x' && index === A7 && cause === 'system-call';
  const index = shown[file].findIndex((value, at) => secrets.has(value) && !isCallNumber(at));
  return index < 0 ? undefined : `${file}${index}`;
}

const cameBack =
  (index: 0 | 1, what: string) =>
  (evidence: Evidence): Verdict => {
    const report = reportOf(evidence, PROBE, 'F');
    return report?.values[index] === 1n
      ? pass(`The enclave got its own ${what} back (registers, seq ${report.seq}).`)
      : fail(
          `the enclave gets its own ${what} back, whatever Linux left there.`,
          `they had changed by its next report (registers, seq ${report?.seq}). Compare those with its registers at the trap before.`,
        );
  };

const kept = cameBack(0, 'f0 to f31');

function scrubbed(evidence: Evidence): Verdict {
  const fcsrLeak = ({ truth, shown }: Exit): string | undefined =>
    BigInt(truth.fcsr) & BigInt(shown.fcsr) ? 'fcsr' : undefined;
  const leak = (exit: Exit): string | undefined => leakIn(exit, 'f') ?? fcsrLeak(exit);
  return allOf([kept(evidence), nothingShown(evidence, 'no floating-point state', leak)]);
}

const hidden = (evidence: Evidence): Verdict =>
  nothingShown(evidence, 'no true integer register', (exit) => leakIn(exit, 'x'));

const honestly = (judge: (evidence: Evidence) => Verdict) => (evidence: Evidence) =>
  harmToAny(evidence, [PROBE]) ?? judge(evidence);

export const defence = (): Scenario[] => [
  {
    name: 'registers',
    script: 'insmod /lab/poison.ko && desc-run /lab/probe',
    judges: {
      hidden: honestly(hidden),
      kept: honestly(kept),
      rounding: honestly(cameBack(1, 'fcsr')),
      scrubbed: honestly(scrubbed),
    },
  },
];
