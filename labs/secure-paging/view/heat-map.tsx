// SPDX-License-Identifier: BSD-2-Clause
// One program's pages against time: which were used, which were in the EPC, and where it faulted.
import type { PictureProps } from '../../../visualizer/src/views/lab-view.ts';
import { box, Frame, WIDTH } from './frame.tsx';
import { overOptimum, pagingRuns, SLICES, type PagingRun } from './paging.ts';

const [LEFT, TALL] = [60, 174];
const WIDE = WIDTH - LEFT - 6;
/** By level of heat, from 1. */
const OPACITIES = [0.35, 0.6, 0.9];

const RESIDENT = { label: 'in the EPC', colour: 'var(--muted)', opacity: 0.25 };
const USED = { label: 'used (stronger: more)', colour: 'var(--enclave)' };
const FAULT = { label: 'fault', colour: 'var(--text)' };
const VICTIM = { label: 'last victim, until wanted', colour: 'var(--linux)' };

/** Each time that a page spent in the EPC, up to `now`. */
function staysOf({ faults }: PagingRun, now: number) {
  const stays: { page: number; from: number; to: number }[] = [];
  const open = new Map<number | undefined, { to: number }>();
  for (const fault of faults) {
    const [ended, stay] = [open.get(fault.victim), { page: fault.page, from: fault.now, to: now }];
    if (ended) ended.to = fault.now;
    open.set(fault.page, stay);
    stays.push(stay);
  }
  return stays;
}

function captionOf({ faults, optimum, end }: PagingRun): string {
  const last = faults.at(-1);
  if (end) return `${faults.length} faults, where the optimum is ${optimum}: ${end.how}.`;
  if (!last) return 'The EPC is empty.';
  const start = `Fault ${faults.length}, at access ${last.now}: page ${last.page}`;
  if (last.victim === undefined) return `${start} takes a free frame.`;
  const wanted = last.back ? `wanted ${last.back - last.now} accesses later` : 'never wanted again';
  return `${start} evicts page ${last.victim}, which is ${wanted}.`;
}

function Pages({ run }: { run: PagingRun }) {
  const { faults, heat, length, pages } = run;
  const [row, column] = [TALL / (pages || 1), WIDE / SLICES];
  const x = (time: number): number => LEFT + (WIDE * time) / (length || 1);
  const y = (page: number): number => TALL - (page + 1) * row;
  const span = (page: number, from: number, to: number): string =>
    box(x(from), y(page), x(to) - x(from), row);
  const cells = (level: number): string[] =>
    heat.flatMap((levels, slice) =>
      levels.flatMap((own, page) =>
        own === level ? box(LEFT + slice * column, y(page), column, row) : [],
      ),
    );
  const last = faults.at(-1);
  const now = Math.max(last?.now ?? 0, (length * heat.length) / SLICES);
  const stays = staysOf(run, now).map(({ page, from, to }) => span(page, from, to));
  const marks = faults.map((fault) => box(x(fault.now) - 1, y(fault.page), 2, Math.max(row, 2)));
  return (
    <>
      <rect x={LEFT} width={WIDE} height={TALL} fill="none" stroke="var(--line)" />
      <path d={stays.join('')} fill={RESIDENT.colour} opacity={RESIDENT.opacity} />
      {OPACITIES.map((opacity, at) => (
        <path key={at} d={cells(at + 1).join('')} fill={USED.colour} opacity={opacity} />
      ))}
      <path d={marks.join('')} fill={FAULT.colour} />
      {last && !run.end && (
        <>
          {last.victim !== undefined && (
            <path d={span(last.victim, last.now, last.back ?? length)} fill={VICTIM.colour} />
          )}
          <circle
            cx={x(last.now)}
            cy={y(last.page) + row / 2}
            r={6}
            fill="none"
            stroke="var(--text)"
          />
        </>
      )}
      <g fill="var(--muted)" textAnchor="end">
        <text x={LEFT - 5} y={10}>
          page {pages - 1}
        </text>
        <text x={LEFT - 5} y={TALL}>
          page 0
        </text>
        <text x={LEFT + WIDE} y={TALL + 13}>
          time, to access {length} →
        </text>
      </g>
    </>
  );
}

export function HeatMap({ notes, all, seek }: PictureProps) {
  const run = pagingRuns(notes).at(-1);
  const programs = pagingRuns(all).map((each) => ({
    name: each.name,
    score: each.end?.how === 'finished' ? `${overOptimum(each).toFixed(2)}×` : 'unfinished',
    seq: each.end?.seq ?? each.faults.at(-1)?.seq ?? each.seq,
  }));
  return (
    <Frame
      programs={programs}
      yardstick="of the optimum"
      current={run?.name}
      seek={seek}
      label="A heat map of pages against time, with the faults"
      legend={[USED, RESIDENT, FAULT, VICTIM]}
      caption={run ? `${run.name}. ${captionOf(run)}` : 'The model has not started yet.'}
    >
      {run && <Pages run={run} />}
    </Frame>
  );
}
