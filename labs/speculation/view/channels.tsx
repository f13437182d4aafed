// SPDX-License-Identifier: BSD-2-Clause
// What a squash leaves behind: the cache's lines, and the BTB's entry for the library's jump.
import { HANDLERS } from './notes.ts';
import type { Frames } from './rob.tsx';

const CELL = 19;
const AREAS = [
  { name: 'Cache: probe lines', y: 33, first: 0, labels: [...'0123456789abcdef'] },
  { name: 'First scratch lines', y: 92, first: 16, labels: Array<string>(16).fill('') },
  { name: 'Size, table and key', y: 151, first: 48, labels: [...'STKK'] },
];

export function Channels({ frame, before }: Frames) {
  const handler = (frame?.btb ?? 0) - HANDLERS;
  const target = handler >= 0 && handler < 16 ? `handler ${handler.toString(16)}` : 'no handler';
  const cell = (line: number, at: number, label: string) => {
    const cached = frame?.cached[line];
    const changed = before && before.cached[line] !== cached;
    return (
      <g key={line} transform={`translate(${(at % 8) * CELL} ${Math.floor(at / 8) * CELL})`}>
        <rect
          width={CELL - 3}
          height={CELL - 3}
          rx={2}
          fill={cached ? 'var(--linux)' : 'var(--faint)'}
          stroke={changed ? 'var(--text)' : 'var(--line)'}
          strokeWidth={changed ? 2.5 : 1}
        />
        <text x={8} y={12} textAnchor="middle" fill={cached ? 'var(--surface)' : 'var(--muted)'}>
          {label}
        </text>
      </g>
    );
  };
  const lines = frame?.cached.slice(0, 16).flatMap((cached, line) => (cached ? [line] : [])) ?? [];
  return (
    <g role="img" aria-label={`Cached probe lines: ${lines.join(', ') || 'none'}. BTB: ${target}.`}>
      {AREAS.map(({ name, y, first, labels }) => (
        <g key={name} transform={`translate(0 ${y})`}>
          <text y={-5} fill="var(--muted)">
            {name}
          </text>
          {labels.map((label, at) => cell(first + at, at, label))}
        </g>
      ))}
      <text y={185} fill="var(--muted)">
        Filled: cached, or on its way.
      </text>
      <text y={199} fill="var(--muted)">
        Outlined: just changed.
      </text>
      <text y={226} fill="var(--muted)">
        BTB: DISPATCH goes to
      </text>
      <text y={241} fontWeight={before && before.btb !== frame?.btb ? 700 : 400}>
        {target}
      </text>
    </g>
  );
}
