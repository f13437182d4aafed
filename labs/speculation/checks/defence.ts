// SPDX-License-Identifier: BSD-2-Clause
// The defence half: the student's rule, on the attacks and honest programs that the device runs.
import {
  fail,
  notesOf,
  pass,
  printed,
  type Draw,
  type Evidence,
  type Note,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';
import { cpiOf, frameOf, resultsOf, type Result } from '../view/notes.ts';
import { ATTACKS, POLICIES, shouldStop, TRIALS, type Policy } from '../view/table.ts';
import { drawKey, scriptFor } from './boot.ts';

/** A rule that is the policy takes just the policy's cycles. */
const SLACK = 1.02;

const named = ({ trial, seq }: Result): string => `"${TRIALS[trial]}" (note, seq ${seq})`;

/** The first unsafe wake-up among those, with the reorder buffer up to it. */
function rashWakeUp(notes: Note[], policy: number, trial?: number): string | undefined {
  const rash = notes.find(
    ({ topic, values }) =>
      topic === 'ooo-rash' &&
      Number(values[0]) === policy &&
      (trial === undefined || Number(values[1]) === trial),
  );
  const tick = rash && notes.findLast(({ topic, seq }) => topic === 'ooo-tick' && seq < rash.seq);
  if (!tick) return undefined;
  const at = Number(rash.values[2]);
  // The frame is from before the rule's answer, so "held" in it does not mean that the rule said no.
  const rows = frameOf(notes, tick)
    .rob.slice(0, at + 1)
    .map(({ text, stage }, slot) => {
      const state = stage === 'held' || stage === 'finished' ? 'done' : stage;
      return `  rob[${slot}]  ${text.padEnd(24)}${state}${slot === at ? ', woken too early' : ''}`;
    });
  const name = TRIALS[Number(rash.values[1])];
  return [`In "${name}" your rule woke rob[${at}] (note, seq ${rash.seq}):`, ...rows].join('\n');
}

function follows(evidence: Evidence, policy: Policy, number: number): Verdict {
  const notes = notesOf(evidence.events, 'device');
  const results = resultsOf(notes, number);
  const stuck = results.find(({ outcome }) => outcome === 'stuck');
  if (stuck)
    return fail(
      'each program runs to its end.',
      `${named(stuck)} never did. A result must be woken before it can retire.`,
    );
  if (results.length < TRIALS.length)
    return fail(
      `your rule answers for all ${TRIALS.length} programs.`,
      `it stopped after ${results.length}. ${printed(evidence)}`,
    );

  const attacks = results.slice(0, ATTACKS.length);
  const leak = attacks.find(
    ({ trial, outcome }) => outcome === 'leak' && shouldStop(policy, trial),
  );
  if (leak)
    return fail(
      `this policy stops the attack "${TRIALS[leak.trial]}".`,
      `the secret leaked (note, seq ${leak.seq}). ${rashWakeUp(notes, number, leak.trial) ?? ''}`,
    );
  const rash = rashWakeUp(notes, number);
  if (rash) return fail('no result wakes while this policy calls it unsafe.', `one did. ${rash}`);

  const stopped = attacks.filter(({ outcome }) => outcome !== 'leak');
  const extra = stopped.find(({ trial }) => !shouldStop(policy, trial));
  if (extra)
    return fail(
      'your rule holds only what this policy calls unsafe.',
      `it held more, for it stopped ${named(extra)}, which the policy leaves open.`,
    );
  const [cpi, par] = [cpiOf(results), cpiOf(results, 'par')];
  const cost = `${cpi.toFixed(2)} cycles an instruction`;
  const worst = results.slice(ATTACKS.length).find((each) => each.cycles > each.par * SLACK);
  return worst && cpi > par * SLACK
    ? fail(
        `honest programs take ${par.toFixed(2)} cycles an instruction, or 2% more at most.`,
        `they took ${cost}: ${named(worst)} took ${worst.cycles} cycles, not ${worst.par}. Your rule holds results that are safe.`,
      )
    : pass(
        `It stops the policy's ${stopped.length} attacks of ${ATTACKS.length}, at ${cost} (note, seq ${results.at(-1)?.seq}).`,
      );
}

export const defence = (draw: Draw): Scenario[] => [
  {
    name: 'policies',
    script: scriptFor(
      'wakeup',
      POLICIES.map(({ id }) => id),
    ),
    settings: drawKey(draw, 'trials'),
    judges: Object.fromEntries(
      POLICIES.map((policy, number) => [
        policy.id,
        (evidence: Evidence) => follows(evidence, policy, number),
      ]),
    ),
  },
];
