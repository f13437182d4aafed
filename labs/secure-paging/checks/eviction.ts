// SPDX-License-Identifier: BSD-2-Clause
// The eviction half: the device plays recorded traces on its EPC, and counts the faults itself.
import {
  fail,
  notesOf,
  pass,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';
import { overOptimum, PAGED, pagingRuns, type Paged, type PagingRun } from '../view/paging.ts';
import { allOf, stoppedEarly, times } from './verdicts.ts';

/** The most faults allowed, in times the optimum. The handout has these too. */
const LIMITS: Record<Paged, number> = {
  count: 1.3,
  cohorts: 1.3,
  regress: 1.3,
  bfs: 1.3,
  cg: 1.4,
  stencil: 1.4,
};

/** The eviction that was regretted soonest, as a place to start looking. */
function worstChoice({ faults }: PagingRun): string {
  const [worst] = faults
    .flatMap(({ back, ...fault }) =>
      back === undefined ? [] : { ...fault, wait: back - fault.now },
    )
    .sort((a, b) => a.wait - b.wait);
  return worst
    ? ` At seq ${worst.seq} you evicted page ${worst.victim}, which was wanted ${worst.wait} ${Number(worst.wait) === 1 ? 'access' : 'accesses'} later.`
    : '';
}

function judgeRun(evidence: Evidence, name: Paged): Verdict {
  const notes = notesOf(evidence.events, 'device');
  const run = pagingRuns(notes).find((each) => each.name === name);
  if (!run?.end) return stoppedEarly(evidence, name, notes.at(-1)?.seq);
  const { end, faults, optimum } = run;
  if (end.how === 'no such frame')
    return fail(
      'policy_evict() returns a frame, from 0 to FRAMES - 1.',
      `in ${name} it returned ${end.frame} (seq ${end.seq}).`,
    );
  const most = Math.floor(LIMITS[name] * optimum);
  const took = `${faults.length} faults, ${times(overOptimum(run))} the optimum of ${optimum} (seq ${end.seq}).`;
  return end.how === 'finished' && faults.length <= most
    ? pass(`${name} took ${took}`)
    : fail(
        `${name} takes at most ${most} faults, ${LIMITS[name]} times the optimum.`,
        `it ${end.how === 'finished' ? 'took' : 'was cut off after'} ${took}${worstChoice(run)}`,
      );
}

const within =
  (...names: Paged[]) =>
  (evidence: Evidence): Verdict =>
    allOf(names.map((name) => judgeRun(evidence, name)));

export const eviction = (): Scenario[] => [
  {
    name: 'eviction',
    script: `desc-run /lab/record ${PAGED.join(' ')} && desc-run /tmp/eviction`,
    judges: {
      hot: within('count'),
      moving: within('cohorts', 'regress', 'bfs'),
      loops: within('cg', 'stencil'),
      mixed: within(...PAGED),
    },
  },
];
