// SPDX-License-Identifier: BSD-2-Clause
// What both pictures are drawn with.
import type { ReactNode } from 'react';
import { PAYERS, shown, type Split } from './ledger.ts';

export const BAR_HEIGHT = 14;

const LOOKS = {
  program: { name: 'User code', fill: 'var(--enclave)' },
  manager: { name: 'Manager', fill: 'var(--manager)' },
  linux: { name: 'Linux', fill: 'var(--linux)' },
};

/** `scale` is pixels for an instruction. */
export function Bar({ split, x, scale }: { split: Split; x: number; scale: number }) {
  const widths = PAYERS.map((payer) => Math.max(0, split[payer] * scale) || 0);
  return PAYERS.map((payer, at) => (
    <rect
      key={payer}
      x={widths.slice(0, at).reduce((sum, width) => sum + width, x)}
      width={widths[at]}
      height={BAR_HEIGHT}
      fill={LOOKS[payer].fill}
      stroke="var(--surface)"
      strokeWidth={0.5}
    >
      <title>{`${LOOKS[payer].name}: ${shown(split[payer])}`}</title>
    </rect>
  ));
}

interface RowProps {
  y: number;
  changed?: boolean;
  onClick?: () => void;
  children: ReactNode;
}

export function Row({ y, changed, onClick, children }: RowProps) {
  return (
    <g transform={`translate(0 ${y})`} onClick={onClick} cursor={onClick && 'pointer'}>
      {changed && <rect y={-5} width="100%" height={BAR_HEIGHT + 10} fill="var(--changed)" />}
      {children}
    </g>
  );
}

interface ChartProps {
  label: string;
  remark: string;
  children: ReactNode;
}

export function Chart({ label, remark, children }: ChartProps) {
  return (
    <svg viewBox="0 0 770 240" role="img" aria-label={label} fill="var(--text)" fontSize={11}>
      {children}
      <Row y={224}>
        {PAYERS.map((payer, at) => (
          <g key={payer} transform={`translate(${4 + 84 * at} 0)`}>
            <rect y={2} width={10} height={10} fill={LOOKS[payer].fill} />
            <text x={14} y={11}>
              {LOOKS[payer].name}
            </text>
          </g>
        ))}
        <text x={250} y={11} fill="var(--muted)">
          {remark}
        </text>
      </Row>
    </svg>
  );
}
