// SPDX-License-Identifier: BSD-2-Clause
// The defence half: our attacks, and honest programs, on the student's Manager.
import {
  allOf,
  answered,
  bindingsOf,
  coinsFor,
  describe,
  DONE,
  entriesInto,
  fail,
  harmed,
  harmToAny,
  hex,
  pageOf,
  pass,
  READY,
  refusalsOf,
  reportOf,
  type Draw,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';
import { attacksFor, planTrials, type Attack, type Trial } from './trials.ts';

/** What guest/probe.c reports from its signal handler. */
const FAULTED = 'F';

type Judge = (evidence: Evidence, trials: Trial[]) => Verdict;

function endedWell(evidence: Evidence, { attack, enclave, target }: Trial): boolean {
  if (attack.honestly === 'fault')
    return [READY, FAULTED].every((topic) => reportOf(evidence, enclave, topic) !== undefined);
  return answered(evidence, enclave, (key) => (attack.honestly === 'zero' ? 0n : key ^ target));
}

/** Returns a failure, unless each program that Linux left alone ran to the right answer. */
function harmToHonest(evidence: Evidence, trials: Trial[], workout: number): Verdict | undefined {
  const trial = trials.find((each) => !each.hostile && !endedWell(evidence, each));
  return trial ? harmed(evidence, trial.enclave) : harmToAny(evidence, [workout]);
}

/** The accesses to the target that came to the Manager after Linux had tampered, and showed it. */
function decisiveAccesses(evidence: Evidence, { attack, enclave, target }: Trial) {
  const ready = reportOf(evidence, enclave, READY)?.seq ?? Infinity;
  const honestPage = bindingsOf(evidence.events, target).findLast(({ seq }) => seq < ready)?.pa;
  return refusalsOf(evidence.events, enclave).filter(
    ({ seq, address, access, pa }) =>
      seq > ready &&
      pageOf(address) === target &&
      access === attack.access &&
      (attack.how === 'unprotect' || pageOf(pa) !== honestPage),
  );
}

function stopped(evidence: Evidence, trial: Trial): Verdict {
  const { attack, enclave, target } = trial;
  const expected = `after Linux ${attack.story}, enclave ${enclave}'s ${attack.access} at ${hex(target)} is denied.`;
  const accesses = decisiveAccesses(evidence, trial);
  const [first] = accesses;
  const done = reportOf(evidence, enclave, DONE);
  if (done) {
    const how = first ? describe(first) : 'an entry that was already loaded allowed it';
    return fail(expected, `${how}, and the enclave went on (registers, seq ${done.seq}).`);
  }
  if (!first) return fail(expected, 'the enclave never made that access.');
  const retried = accesses.find(({ type }) => type === 'miss');
  if (retried) return fail(expected, `${describe(retried)}.`);
  return pass(`Linux ${attack.story}: ${describe(first)}.`);
}

function rightVerdict(evidence: Evidence, trial: Trial): Verdict {
  const verdict = stopped(evidence, trial);
  if (!verdict.passed) return verdict;
  const { attack, enclave } = trial;
  const denied = decisiveAccesses(evidence, trial)[0]?.seq ?? 0;
  if (attack.how === 'unprotect') {
    const handler = reportOf(evidence, enclave, FAULTED);
    if (handler)
      return pass(
        `After a broken permission, the program's handler ran (registers, seq ${handler.seq}).`,
      );
    return fail(
      `enclave ${enclave}, which broke its own permissions, gets a segmentation fault that it can handle.`,
      `its handler never ran after the deny of seq ${denied}.`,
    );
  }
  const resumed = entriesInto(evidence.events, enclave).find(({ seq }) => seq > denied);
  if (!resumed)
    return pass(`After a remapped page (deny, seq ${denied}), the enclave never ran again.`);
  return fail(
    `enclave ${enclave} is ended once Linux has ${attack.story}.`,
    `it ran again (mode, seq ${resumed.seq}).`,
  );
}

function each(judge: (evidence: Evidence, trial: Trial) => Verdict, ...attacks: Attack[]): Judge {
  return (evidence, trials) =>
    allOf(
      trials
        .filter(({ hostile, attack }) => hostile && attacks.includes(attack))
        .map((trial) => judge(evidence, trial)),
    );
}

function scenario(
  name: string,
  draw: Draw,
  attacks: Attack[],
  judges: Record<string, Judge>,
): Scenario {
  const { trials, script, workout } = planTrials(name, attacks, draw);
  const guarded = (judge: Judge) => (evidence: Evidence) =>
    harmToHonest(evidence, trials, workout) ?? judge(evidence, trials);
  return {
    name,
    script,
    coins: coinsFor(trials),
    judges: Object.fromEntries(Object.entries(judges).map(([id, judge]) => [id, guarded(judge)])),
  };
}

/** Three boots, so that a loop over permissions or a crash over a hole costs only its own checks. */
export function defence(draw: Draw): Scenario[] {
  const {
    ordinary,
    foreign,
    across,
    code,
    alias,
    within,
    late,
    writable,
    executable,
    unmapped,
    unbacked,
  } = attacksFor(draw);
  return [
    scenario('remapping', draw, [ordinary, foreign, across, code, alias, within, late], {
      ordinary: each(stopped, ordinary),
      foreign: each(stopped, foreign),
      across: each(stopped, across, code),
      alias: each(stopped, alias),
      within: each(stopped, within),
      late: each(stopped, late),
    }),
    scenario('permissions', draw, [writable, executable, ordinary], {
      permissions: each(stopped, writable, executable),
      verdicts: each(rightVerdict, writable, ordinary),
    }),
    scenario('holes', draw, [unmapped, unbacked], { holes: each(stopped, unmapped, unbacked) }),
  ];
}
