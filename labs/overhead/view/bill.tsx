// SPDX-License-Identifier: BSD-2-Clause
// Part 2's picture: the whole job both ways, and what the enclave's instructions were spent on.
import { useMemo } from 'react';
import type { PictureProps } from '../../../visualizer/src/views/lab-view.ts';
import { Bar, Chart, Row } from './bars.tsx';
import { BUDGETS, jobOf, TUNED } from './jobs.ts';
import {
  ledgerOf,
  REASONS,
  shown,
  splitOf,
  totalOf,
  type EventAt,
  type Reason,
  type Split,
} from './ledger.ts';

const [LEFT, LONGEST, TOTAL_END, TRAPS_END] = [180, 395, 700, 764];

interface Line {
  name: string;
  split: Split;
  traps?: number;
  /** A click goes here. */
  seq: number;
  /** The note that begins its job. */
  since: number;
  y: number;
}

function linesOf(notes: PictureProps['all'], eventAt: EventAt): Line[] {
  const [enclave, plain] = [jobOf(notes, 'enclave'), jobOf(notes, 'plain')];
  const wholes = [enclave, plain].flatMap((job, at) =>
    job === undefined
      ? []
      : {
          name: at === 0 ? 'The job as an enclave' : 'The job as a plain process',
          split: splitOf(job, eventAt),
          seq: job.from.seq,
          since: job.from.seq,
          y: at === 0 ? 22 : 196,
        },
  );
  if (enclave === undefined) return wholes;
  const since = enclave.from.seq;
  const parts = Object.entries(ledgerOf(enclave, eventAt, TUNED)).map(([reason, entry], at) => ({
    name: REASONS[reason as Reason],
    split: entry.split,
    ...(reason !== 'own' && reason !== 'life' && { traps: entry.traps }),
    seq: entry.first ?? since,
    since,
    y: 48 + 23 * at,
  }));
  return [...wholes, ...parts];
}

export function Bill({ notes, all, seek, eventAt }: PictureProps & { eventAt: EventAt }) {
  const count = all.length;
  const lines = useMemo(() => linesOf(all.slice(0, count), eventAt), [all, count, eventAt]);
  const scale = LONGEST / Math.max(BUDGETS.budget, ...lines.map(({ split }) => totalOf(split)));
  const begun = lines.filter(({ since }) => since <= (notes.at(-1)?.seq ?? -1));
  const latest = Math.max(...begun.map(({ since }) => since));
  return (
    <Chart
      label="The instructions of the whole job, by mode and by reason"
      remark={
        begun.length === 0
          ? 'No job has begun at the cursor. Go to the next note.'
          : 'The dashed lines are the two budgets. Click a row to go to its first event.'
      }
    >
      <g textAnchor="end" fill="var(--muted)">
        <text x={TOTAL_END} y={12}>
          instructions
        </text>
        <text x={TRAPS_END} y={12}>
          traps
        </text>
      </g>
      {begun.map(({ name, split, traps, seq, since, y }) => {
        const whole = name.startsWith('The job');
        return (
          <Row key={name} y={y} changed={whole && since === latest} onClick={() => seek(seq)}>
            <text x={whole ? 4 : 14} y={11} fontWeight={whole ? 600 : 400}>
              {name}
            </text>
            <Bar split={split} x={LEFT} scale={scale} />
            <text x={TOTAL_END} y={11} textAnchor="end">
              {shown(totalOf(split))}
            </text>
            <text x={TRAPS_END} y={11} textAnchor="end">
              {traps?.toLocaleString('en')}
            </text>
          </Row>
        );
      })}
      {Object.entries(BUDGETS).map(([name, most]) => (
        <g key={name} transform={`translate(${LEFT + most * scale} 0)`}>
          <path d="M0 4v38" stroke="var(--text)" strokeDasharray="3 2" />
          <text x={name === 'lean' ? -4 : 4} y={12} textAnchor={name === 'lean' ? 'end' : 'start'}>
            {name}
          </text>
        </g>
      ))}
    </Chart>
  );
}
