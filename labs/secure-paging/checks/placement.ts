// SPDX-License-Identifier: BSD-2-Clause
// The placement half: the time of the student's pins, on a run that the student's code never saw.
import {
  fail,
  notesOf,
  pass,
  type Evidence,
  type Scenario,
  type Verdict,
} from '../../common/checks/index.ts';
import * as numa from '../view/numa.ts';
import { allOf, stoppedEarly, times } from './verdicts.ts';

/** The handout has these too. */
const LEAST_SPEED_UP = 1.8;
const MOST_OVER_FLOOR: Record<numa.Placed, number> = {
  stencil: 1.25,
  cg: 1.25,
  bfs: 1.5,
  search: 1.25,
};

type Judge = (launch: numa.Launch) => Verdict;

const percent = (share: number): string => `${Math.round(100 * share)}%`;

function trafficOf(launch: numa.Launch): string {
  const { shares, local } = numa.costOf(launch.usage, numa.pinnedBy(launch));
  const most = Math.max(...shares);
  return `${percent(local)} of its accesses were local, and node ${shares.indexOf(most)} served ${percent(most)} (seq ${launch.end}).`;
}

const spread: Judge = (launch) => {
  const happened = `ran ${times(numa.speedUp(launch))} as fast: ${trafficOf(launch)}`;
  return numa.speedUp(launch) >= LEAST_SPEED_UP
    ? pass(`${launch.name} ${happened}`)
    : fail(
        `${launch.name} runs at least ${LEAST_SPEED_UP} times as fast as with all on node 0.`,
        `it ${happened}`,
      );
};

const nearTheFloor: Judge = (launch) => {
  const most = MOST_OVER_FLOOR[launch.name];
  const happened = `took ${times(numa.overFloor(launch))} the floor: ${trafficOf(launch)}`;
  return numa.overFloor(launch) <= most
    ? pass(`${launch.name} ${happened}`)
    : fail(`${launch.name} takes at most ${most} times the floor.`, `it ${happened}`);
};

function judgeLaunch(evidence: Evidence, name: numa.Placed, judge: Judge): Verdict {
  const notes = notesOf(evidence.events, 'device');
  const launch = numa.launchesOf(notes).find((each) => each.name === name);
  if (!launch?.usage.length) return stoppedEarly(evidence, name, notes.at(-1)?.seq);
  const expected = `each page of ${name} is pinned to a node, from 0 to NODES - 1.`;
  const stray = launch.pins.find(({ node }) => !numa.NODES.includes(node));
  if (stray) return fail(expected, `page ${stray.page} got ${stray.node} (seq ${stray.seq}).`);
  if (launch.pins.length < launch.pages)
    return fail(
      expected,
      `only ${launch.pins.length} of ${launch.pages} were (seq ${launch.end}).`,
    );
  return judge(launch);
}

const each =
  (names: readonly numa.Placed[], judge: Judge) =>
  (evidence: Evidence): Verdict =>
    allOf(names.map((name) => judgeLaunch(evidence, name, judge)));

export const placement = (): Scenario[] => [
  {
    name: 'placement',
    script: `desc-run /lab/record +${numa.PLACED.join(' +')} && desc-run /tmp/placement`,
    judges: {
      spread: each(['stencil', 'cg'], spread),
      local: each(['stencil', 'cg'], nearTheFloor),
      shared: each(numa.PLACED, nearTheFloor),
    },
  },
];
