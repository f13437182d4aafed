// SPDX-License-Identifier: BSD-2-Clause
// Draws the defence half's plan: each episode, with its cast and its place in memory.
import { shuffled, type Draw } from '../../common/checks/index.ts';
import { LINUX, NODES } from '../view/records.ts';
import * as episodes from './episodes.ts';
import { actor, type Step } from './steps.ts';

export interface PlannedStep extends Step {
  check: string;
}

/** Of the fabric's memory, for one episode. */
const ZONE = 0x4000;

function castFor(draw: Draw, zone: number, owner: number): episodes.Cast {
  const own = (label: string, limit: number): number => draw(`zone ${zone} ${label}`, limit);
  const word = (label: string): bigint => BigInt(1 + own(label, 2 ** 48));
  const [job, away] = [1 + own('job', 2), 1 - owner];
  const rival = actor(away, 3 - job);
  let shuffles = 0;
  return {
    maker: actor(owner, job),
    partner: actor(away, job),
    strangers: [actor(owner, 3 - job), actor(owner, LINUX), rival, actor(away, LINUX)],
    rival,
    base: BigInt(ZONE * (zone + 4) + 0x100 + 8 * own('base', 0x400)),
    size: BigInt(64 + 8 * own('size', 56)),
    words: [word('first word'), word('last word')],
    shuffle: (items) => shuffled(items, own, `shuffle ${shuffles++}`),
  };
}

export function planOf(draw: Draw): PlannedStep[] {
  const { fullTable, overlaps, bounds, access, sharing, permissions, update, leftovers } = episodes;
  const onBothNodes = (check: string, episode: episodes.Episode) =>
    NODES.map((owner) => ({ check, episode, owner }));
  const middle = Object.entries({ access, sharing, permissions, update, leftovers }).flatMap(
    ([check, episode]) => onBothNodes(check, episode),
  );
  // An entry that is left behind by mistake must not cost another check, hence the first and last.
  return [
    { check: 'ranges', episode: fullTable, owner: draw('fills the table', 2) },
    ...shuffled(middle, draw, 'episodes'),
    ...onBothNodes('ranges', overlaps),
    { check: 'ranges', episode: bounds, owner: draw('meets the bounds', 2) },
  ].flatMap(({ check, episode, owner }, zone) =>
    episode(castFor(draw, zone, owner)).map((step) => ({ ...step, check })),
  );
}
