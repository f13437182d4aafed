// SPDX-License-Identifier: BSD-2-Clause
// The defence half: the student's requester against an honest responder, and four that are not.
import {
  fail,
  pass,
  printed,
  type Draw,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';
import type { Call } from '../view/traffic.ts';
import { breachOf } from './contract.ts';
import { callsIn, scriptFor, switchesDuring, TRIALS, type Trial } from './trials.ts';

/** An ordinary call takes four. This leaves room for timer interrupts and first page faults. */
const MOST_SWITCHES_A_CALL = 0.25;

type Judge = (calls: Call[], evidence: Evidence) => Verdict;

/** Each trial has honest calls among the others, with records that only the responder knows. */
const kept =
  (trial: Trial, judge: Judge) =>
  (evidence: Evidence): Verdict => {
    const calls = callsIn(evidence, trial);
    const breach = calls.map(breachOf).find(Boolean);
    if (breach) return breach;
    return calls.length === 2 * trial.rounds
      ? judge(calls, evidence)
      : fail(
          `enclave ${trial.enclave} makes ${2 * trial.rounds} calls.`,
          `it made ${calls.length}. ${printed(evidence)}`,
        );
  };

const fast: Judge = (calls, evidence) => {
  const switches = switchesDuring(evidence, calls);
  const said = `${calls.length} calls took ${switches} mode switches, from (note, seq ${calls[0]?.seq}).`;
  return switches <= MOST_SWITCHES_A_CALL * calls.length
    ? pass(said)
    : fail(`at most ${MOST_SWITCHES_A_CALL} mode switches a call.`, said);
};

/** The trial counts only if the responder got to do its worst. */
const met =
  (what: string, outcome: string, isOne: (call: Call) => boolean): Judge =>
  (calls) => {
    const those = calls.filter(isOne);
    return those.length > 0
      ? pass(`${those.length} calls met ${what} and ${outcome}, from (note, seq ${those[0]?.seq}).`)
      : fail(`some calls meet ${what}.`, `none did, from (note, seq ${calls[0]?.seq}).`);
  };

const wasLiedTo = ({ posts }: Call): boolean => posts[0]?.way === 'false';

const races: Judge = (calls, evidence) => {
  const uncut = calls.filter(({ back }) => back?.cuts === 0n);
  // An interrupt can end a turn too, so a few may find their answer without a wait.
  if (uncut.length > calls.length / 8)
    return fail(
      'each wait calls relax(), by which the grader makes its races.',
      `${uncut.length} calls waited without it, from (note, seq ${uncut[0]?.seq}).`,
    );
  const judge = met('an answer that changed', 'took no harm', ({ answers }) => answers.length > 1);
  return judge(calls, evidence);
};

export const defence = (draw: Draw): Scenario[] => [
  {
    name: 'responders',
    harts: 2,
    coins: Array.from({ length: 64 }, (_, bit) => draw(`secret ${bit}`, 2) === 1),
    script: scriptFor(Object.values(TRIALS)),
    judges: {
      fast: kept(TRIALS.fast, fast),
      busy: kept(
        TRIALS.busy,
        met('a busy responder', 'fell back', ({ busy }) => busy !== undefined),
      ),
      lengths: kept(TRIALS.lengths, met('a false length', 'refused it', wasLiedTo)),
      pointers: kept(TRIALS.pointers, met('a false pointer', 'refused it', wasLiedTo)),
      races: kept(TRIALS.races, races),
    },
  },
];
