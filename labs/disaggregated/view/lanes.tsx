// SPDX-License-Identifier: BSD-2-Clause
// The whole run in a lane for each node: allowed above the line, and refused below it.
import { NODES, type FabricRecord } from './records.ts';

const [WIDTH, LEFT, LANE, MARK] = [340, 44, 20, 8];
/** A run with few records does not get wide marks. */
const LEAST_COLUMNS = 40;

const middleOf = (node: number): number => LANE * (node + 0.5);

/** `shown` of the records are before the cursor. */
export function Lanes({ records, shown }: { records: FabricRecord[]; shown: number }) {
  const step = (WIDTH - LEFT) / Math.max(records.length, LEAST_COLUMNS);
  const marks = (allowed: boolean, from: number, to: number): string =>
    records
      .map((record, at) =>
        at >= from && at < to && record.allowed === allowed
          ? `M${LEFT + (at + 0.5) * step} ${middleOf(record.node)}v${allowed ? -MARK : MARK}`
          : '',
      )
      .join('');
  const refused = records.slice(0, shown).filter(({ allowed }) => allowed === false).length;
  const bottom = NODES.length * LANE;
  return (
    <svg
      role="img"
      aria-label={`What each node has tried: ${shown} things so far, ${refused} of them refused`}
      viewBox={`0 0 ${WIDTH} ${bottom + 15}`}
      style={{ display: 'block', width: '100%', maxHeight: 64 }}
      fontSize={11}
    >
      {NODES.map((node) => (
        <g key={node}>
          <text y={middleOf(node) + 4} fill="var(--muted)">
            node {node}
          </text>
          <path d={`M${LEFT} ${middleOf(node)}H${WIDTH}`} stroke="var(--line)" />
        </g>
      ))}
      {[true, false].map((allowed) => (
        <g key={String(allowed)} stroke={`var(--${allowed ? 'enclave' : 'alarm'})`}>
          <path d={marks(allowed, 0, shown)} strokeWidth={0.8 * step} />
          <path d={marks(allowed, shown, Infinity)} strokeWidth={0.8 * step} opacity={0.25} />
        </g>
      ))}
      <path d={`M${LEFT + shown * step} 0V${bottom}`} stroke="var(--text)" />
      <text x={LEFT} y={bottom + 12} fill="var(--muted)">
        <tspan fill="var(--enclave)">▲ allowed</tspan>
        <tspan dx={10} fill="var(--alarm)">
          ▼ refused
        </tspan>
        <tspan dx={10}>pale: after the cursor</tspan>
      </text>
    </svg>
  );
}
