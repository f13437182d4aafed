// SPDX-License-Identifier: BSD-2-Clause
// Part 1's picture: each subject's price, plain and in an enclave, with the student's claim on it.
import { useMemo } from 'react';
import type { PictureProps } from '../../../visualizer/src/views/lab-view.ts';
import { Bar, BAR_HEIGHT, Chart, Row } from './bars.tsx';
import { shown, totalOf, type EventAt } from './ledger.ts';
import { agrees, claimOf, priceOf, SUBJECTS, WAYS, type Price } from './prices.ts';

const COLUMNS = { plain: 100, enclave: 435 };
const TITLES = { plain: 'A plain process', enclave: 'An enclave' };
const [LONGEST, PRICE_END, CLAIM_END] = [180, 240, 315];

interface CellProps {
  subject: number;
  price?: Price;
  claim?: number;
  scale: number;
}

function Cell({ subject, price, claim, scale }: CellProps) {
  if (!price) return null;
  const right = claim !== undefined && agrees(subject, claim, totalOf(price.split));
  const ink = right ? 'var(--text)' : 'var(--alarm)';
  const x = Math.min(Math.max((claim ?? 0) * scale || 0, 0), LONGEST + 15);
  return (
    <>
      <Bar split={price.split} x={0} scale={scale} />
      <text x={PRICE_END} y={11} textAnchor="end">
        {shown(totalOf(price.split))}
      </text>
      {claim !== undefined && (
        <>
          <path d={`M${x} -4v${BAR_HEIGHT + 8}`} stroke={ink} strokeWidth={2} />
          <text x={CLAIM_END} y={11} textAnchor="end" fill={ink}>
            {shown(claim)} {right ? '✓' : '✗'}
          </text>
        </>
      )}
    </>
  );
}

export function PriceList({ notes, all, seek, eventAt }: PictureProps & { eventAt: EventAt }) {
  const count = all.length;
  const prices = useMemo(
    () =>
      SUBJECTS.map((_, at) => WAYS.map((way) => priceOf(all.slice(0, count), eventAt, at, way))),
    [all, count, eventAt],
  );
  const last = notes.at(-1);
  return (
    <Chart
      label="The price of each subject in instructions, by mode, plain and in an enclave"
      remark="Instructions, each row to its own scale. The upright line is yours. Click a bar."
    >
      {WAYS.map((way) => (
        <g key={way} transform={`translate(${COLUMNS[way]} 14)`} fill="var(--muted)">
          <text fill="var(--text)" fontWeight={600}>
            {TITLES[way]}
          </text>
          <text x={PRICE_END} textAnchor="end">
            hardware
          </text>
          <text x={CLAIM_END} textAnchor="end">
            yours
          </text>
        </g>
      ))}
      {SUBJECTS.map(({ name }, subject) => {
        const pair = prices[subject] ?? [];
        const most = Math.max(...pair.map((price) => (price ? totalOf(price.split) : 0)));
        const changed = last?.topic !== 'oh-done' && last?.values[0] === BigInt(subject);
        return (
          <Row key={name} y={28 + 27 * subject} changed={changed}>
            <text x={4} y={11}>
              {name}
            </text>
            {WAYS.map((way, at) => {
              const price = pair[at];
              return (
                <g
                  key={way}
                  transform={`translate(${COLUMNS[way]} 0)`}
                  cursor="pointer"
                  onClick={() => price && seek(price.seq)}
                >
                  <Cell
                    subject={subject}
                    price={price && price.seq <= (last?.seq ?? -1) ? price : undefined}
                    claim={claimOf(notes, subject, way)?.value}
                    scale={most > 0 ? LONGEST / most : 0}
                  />
                </g>
              );
            })}
          </Row>
        );
      })}
    </Chart>
  );
}
