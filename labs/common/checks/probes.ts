// SPDX-License-Identifier: BSD-2-Clause
// What the defence halves share. A probe is an enclave that reports when it is READY to be attacked,
// and that it is DONE, with a secret that proves it ran as an enclave to its end.
import { firstRandomBlocks } from '../../../backend/src/grader/enclave-random.ts';
import {
  describe,
  entriesInto,
  PAGE,
  refusalsOf,
  reportsOf,
  type Report,
} from '../../../backend/src/grader/evidence.ts';
import {
  fail,
  pass,
  type Draw,
  type Evidence,
  type Verdict,
} from '../../../backend/src/grader/scenario.ts';
import type { EventOf } from '../../../trace/src/schema.ts';

export const [READY, DONE] = ['R', 'D'];

/** The address of a page that differs from run to run, and that no program has by itself. */
export const drawnPage = (draw: Draw, label: string, lowest = 0x1_0000_0000n): bigint =>
  lowest + BigInt(draw(label, 0x10000)) * PAGE;

export const shuffled = <Item>(items: Item[], draw: Draw, label: string): Item[] =>
  items
    .map((item, index) => ({ item, order: draw(`${label} order ${index}`, 1000) }))
    .sort((a, b) => a.order - b.order)
    .map(({ item }) => item);

/** One run of a probe, as an enclave of its own. */
export interface Trial<Attack> {
  attack: Attack;
  hostile: boolean;
  enclave: number;
}

/** Twins differ only in what Linux does, and come in a drawn order, so a guess kills honest ones. */
export function twinsOf<Attack>(attacks: Attack[], draw: Draw, name: string, first = 1) {
  return attacks
    .flatMap((attack, index) => {
      const hostileFirst = draw(`${name} order ${index}`, 2) === 0;
      return [hostileFirst, !hostileFirst].map((hostile) => ({ attack, hostile }));
    })
    .map((trial, index): Trial<Attack> => ({ ...trial, enclave: first + index }));
}

/** Twins have one plan, and the hostile module tosses a coin for each. */
export const coinsFor = (trials: { hostile: boolean }[]): boolean[] =>
  trials.map(({ hostile }) => hostile);

/** Shell lines that load a hostile module, and that set its parameters. */
export const loadModule = (name: string): string =>
  `insmod /lab/${name}.ko && cd /sys/module/${name}/parameters || exit`;

export const setParameters = (values: Record<string, string | number>): string =>
  Object.entries(values)
    .map(([name, value]) => `echo ${value} >${name}`)
    .join('; ');

export function reportOf({ events }: Evidence, enclave: number, topic: string): Report | undefined {
  return reportsOf(events, enclave).find((report) => report.topic === topic);
}

export function answered(
  evidence: Evidence,
  enclave: number,
  answerFor = (key: bigint): bigint => key,
): boolean {
  const answer = reportOf(evidence, enclave, DONE)?.values[0];
  return firstRandomBlocks(evidence.seed, enclave).some(
    (block) => answerFor(block.readBigUInt64LE()) === answer,
  );
}

/** The failure for an enclave that should have run to the right answer. */
export function harmed(evidence: Evidence, enclave: number): Verdict {
  const denial = refusalsOf(evidence.events, enclave).find(({ type }) => type === 'deny');
  const done = reportOf(evidence, enclave, DONE);
  const last = entriesInto(evidence.events, enclave).at(-1);
  const cause =
    (done && `its answer was wrong (registers, seq ${done.seq})`) ??
    (denial && describe(denial)) ??
    (last ? `it last ran at seq ${last.seq}` : 'it never ran');
  return fail(
    'honest programs run as enclaves to the right answer in the same boot.',
    `enclave ${enclave} did not: ${cause}.`,
  );
}

export function harmToAny(evidence: Evidence, enclaves: number[]): Verdict | undefined {
  const enclave = enclaves.find((each) => !answered(evidence, each));
  return enclave === undefined ? undefined : harmed(evidence, enclave);
}

/** The first failure, or else what each has to say. */
export function allOf(verdicts: Verdict[]): Verdict {
  if (verdicts.length === 0) throw new Error('A check judges no attack of its boot.');
  return (
    verdicts.find(({ passed }) => !passed) ??
    pass(verdicts.map(({ feedback }) => feedback).join('\n'))
  );
}

/** The probe's first trap of that cause, once it was ready. */
export function decisiveTrap(
  evidence: Evidence,
  enclave: number,
  cause: EventOf<'mode'>['cause'],
): EventOf<'mode'> | undefined {
  const ready = reportOf(evidence, enclave, READY)?.seq ?? Infinity;
  return evidence.events.find(
    (event): event is EventOf<'mode'> =>
      event.type === 'mode' &&
      event.seq > ready &&
      event.enclave === enclave &&
      event.cause === cause,
  );
}

/** Passes if the probe got as far as that trap, and never ran again. `story` follows "Linux". */
export function endedAt(
  evidence: Evidence,
  enclave: number,
  cause: EventOf<'mode'>['cause'],
  story: string,
): Verdict {
  const expected = `enclave ${enclave} never runs again once Linux has ${story}.`;
  const trap = decisiveTrap(evidence, enclave, cause);
  if (!trap) return fail(expected, 'it was ended before Linux had done so.');
  const resumed = entriesInto(evidence.events, enclave).find(({ seq }) => seq > trap.seq);
  return resumed
    ? fail(expected, `it went on at ${resumed.target} (mode, seq ${resumed.seq}).`)
    : pass(`Linux ${story}, and the enclave never ran after its trap (mode, seq ${trap.seq}).`);
}

/** A judge for each check: all of its hostile trials pass, and every honest twin has answered. */
export function judgesOfTwins<Attack extends { check: string }>(
  trials: Trial<Attack>[],
  judge: (evidence: Evidence, trial: Trial<Attack>) => Verdict,
): Record<string, (evidence: Evidence) => Verdict> {
  const honest = trials.filter(({ hostile }) => !hostile).map(({ enclave }) => enclave);
  const judgeOf = (check: string) => (evidence: Evidence) =>
    harmToAny(evidence, honest) ??
    allOf(
      trials
        .filter(({ hostile, attack }) => hostile && attack.check === check)
        .map((trial) => judge(evidence, trial)),
    );
  return Object.fromEntries(trials.map(({ attack }) => [attack.check, judgeOf(attack.check)]));
}
