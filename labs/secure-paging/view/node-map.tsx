// SPDX-License-Identifier: BSD-2-Clause
// One program's pages: which thread uses each, where it is pinned, and how busy that makes a node.
import type { PictureProps } from '../../../visualizer/src/views/lab-view.ts';
import { Frame } from './frame.tsx';
import * as numa from './numa.ts';

const [LEFT, WIDE, ROW] = [60, 560, 19];
const [NODES_TOP, BARS, BAR] = [98, 632, 100];

const LOCAL = { label: 'local accesses', colour: 'var(--enclave)' };
const REMOTE = { label: 'remote accesses', colour: 'var(--manager)' };
const UNPINNED = { label: 'not pinned yet', colour: 'var(--muted)' };
const PINNED = { label: 'pinned here', colour: 'var(--linux)' };

const launched = ({ usage, pages }: numa.Launch): boolean => usage.length === pages;

function captionOf(launch: numa.Launch): string {
  const last = launch.pins.at(-1);
  if (!launched(launch))
    return last ? `Page ${last.page} is pinned to node ${last.node}.` : 'No page is pinned yet.';
  const { time, local } = numa.costOf(launch.usage, numa.pinnedBy(launch));
  const floor = Math.round(numa.floorOf(launch.usage));
  return `Time ${time}, floor ${floor}. ${Math.round(100 * local)}% of accesses are local. ${numa.speedUp(launch).toFixed(2)} times as fast as on node 0 alone.`;
}

function Pages({ launch, usage }: { launch: numa.Launch; usage: numa.Usage }) {
  const nodeOf = numa.pinnedBy(launch);
  const [column, hottest] = [WIDE / (launch.pages || 1), Math.max(1, ...usage.flat())];
  const cell = (page: number, y: number) => ({
    x: LEFT + page * column,
    y,
    width: column * 0.9,
    height: ROW - 2,
  });
  const keyOf = (page: number, thread: number) =>
    nodeOf(page) === undefined ? UNPINNED : nodeOf(page) === thread ? LOCAL : REMOTE;
  const { shares } = numa.costOf(usage, nodeOf);
  return (
    <>
      {numa.NODES.map((own) => {
        const [top, low, share] = [own * ROW, NODES_TOP + own * ROW, shares[own] ?? 0];
        return (
          <g key={own}>
            <text y={top + 13}>thread {own}</text>
            {usage.map((by, page) => (
              <rect
                key={page}
                {...cell(page, top)}
                fill={keyOf(page, own).colour}
                opacity={Math.sqrt((by[own] ?? 0) / hottest)}
              />
            ))}
            <text y={low + 13}>node {own}</text>
            <rect x={LEFT} y={low} width={WIDE} height={ROW - 2} fill="var(--faint)" />
            {launch.pins
              .filter(({ node }) => node === own)
              .map(({ page, seq }) => (
                <rect key={seq} {...cell(page, low)} fill={PINNED.colour} />
              ))}
            <rect x={BARS} y={low} width={BAR * share} height={ROW - 2} fill={PINNED.colour} />
            <text x={BARS + BAR * share + 4} y={low + 13}>
              {Math.round(100 * share)}%
            </text>
          </g>
        );
      })}
      <g fill="var(--muted)" transform={`translate(0 ${NODES_TOP - 8})`}>
        <text x={LEFT}>page 0</text>
        <text x={LEFT + WIDE} textAnchor="end">
          page {launch.pages - 1}
        </text>
        <text x={BARS}>accesses served</text>
      </g>
    </>
  );
}

export function NodeMap({ notes, all, seek }: PictureProps) {
  const [launch, whole] = [numa.launchesOf(notes).at(-1), numa.launchesOf(all)];
  const programs = whole.map((each) => ({
    name: each.name,
    score: launched(each) ? `${numa.overFloor(each).toFixed(2)}×` : 'unfinished',
    seq: each.end,
  }));
  // The reader may see the run to come, which the student's code could not.
  const usage = whole.find(({ seq }) => seq === launch?.seq)?.usage ?? [];
  return (
    <Frame
      programs={programs}
      yardstick="of the floor"
      current={launch?.name}
      seek={seek}
      label="Each thread's use of each page, the node that holds it, and each node's load"
      legend={[LOCAL, REMOTE, UNPINNED, PINNED]}
      caption={launch ? `${launch.name}. ${captionOf(launch)}` : 'The model has not started yet.'}
    >
      {launch && <Pages launch={launch} usage={usage} />}
    </Frame>
  );
}
