// SPDX-License-Identifier: BSD-2-Clause
// What both pictures have: a button for each program, a drawing with a legend, and a caption.
import type { ReactNode } from 'react';

export const [WIDTH, HEIGHT] = [770, 205];

export interface Key {
  label: string;
  colour: string;
  opacity?: number;
}

interface Props {
  programs: { name: string; score: string; seq: number }[];
  /** What the scores are multiples of. */
  yardstick: string;
  current?: string;
  seek: (seq: number) => void;
  label: string;
  legend: Key[];
  caption: string;
  children: ReactNode;
}

export function Frame({
  programs,
  yardstick,
  current,
  seek,
  label,
  legend,
  caption,
  children,
}: Props) {
  return (
    <div style={{ display: 'flex', flexDirection: 'column', gap: 3, height: '100%' }}>
      <div className="group">
        {programs.map(({ name, score, seq }) => (
          <button key={seq} type="button" aria-pressed={name === current} onClick={() => seek(seq)}>
            {name} {score}
          </button>
        ))}
        <span className="muted">{yardstick}</span>
      </div>
      <svg
        role="img"
        aria-label={label}
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        style={{ flex: 1, minHeight: 0, width: '100%' }}
        fill="var(--text)"
        fontSize={11}
      >
        {children}
        {legend.map(({ label, colour, opacity }, at) => (
          <g key={label} transform={`translate(${60 + 140 * at} ${HEIGHT - 12})`}>
            <rect width={10} height={10} fill={colour} opacity={opacity} />
            <text x={14} y={9}>
              {label}
            </text>
          </g>
        ))}
      </svg>
      <p>{caption}</p>
    </div>
  );
}

/** A rectangle, as part of a path: thousands of elements would make each step slow. */
export const box = (x: number, y: number, width: number, height: number): string =>
  `M${x.toFixed(1)} ${y.toFixed(1)}h${width.toFixed(1)}v${height.toFixed(1)}h${(-width).toFixed(1)}z`;
