// SPDX-License-Identifier: BSD-2-Clause
// The reorder buffer: a row for each slot, with the head on top.
import { ROB_SIZE, type Frame, type Slot } from './notes.ts';

export interface Frames {
  frame?: Frame;
  before?: Frame;
}

const [TOP, ROW, WIDTH] = [33, 13.6, 330];
const HUES: Record<Slot['stage'], string> = {
  waiting: 'var(--muted)',
  executing: 'var(--linux)',
  held: 'var(--manager)',
  finished: 'var(--enclave)',
};

export function Rob({ frame, before, rash }: Frames & { rash?: number }) {
  const row = (at: number) => {
    const slot = frame?.rob[at];
    const was = before?.rob[at + (frame?.retired ?? 0)];
    const changed = slot && (was?.pc !== slot.pc || was.stage !== slot.stage);
    return (
      <g key={at} transform={`translate(4 ${TOP + at * ROW})`}>
        <rect
          width={WIDTH}
          height={ROW - 1}
          fill={
            slot ? `color-mix(in srgb, ${HUES[slot.stage]} 12%, var(--surface))` : 'var(--faint)'
          }
          stroke={at === rash ? 'var(--alarm)' : 'none'}
        />
        {slot && (
          <g transform="translate(0 10)">
            <text x={24} textAnchor="end" className="mono" fill="var(--muted)">
              {slot.pc}
            </text>
            <text x={32} className="mono">
              {slot.text}
            </text>
            <text x={206} fill={HUES[slot.stage]} fontWeight={changed ? 700 : 400}>
              {slot.stage}
            </text>
            <text x={WIDTH - 4} textAnchor="end" fill="var(--alarm)">
              {at === rash ? 'too early!' : slot.secret && 'secret'}
            </text>
          </g>
        )}
      </g>
    );
  };
  return (
    <g role="img" aria-label={`The reorder buffer holds ${frame?.rob.length ?? 0} instructions.`}>
      <text x={4} y={28} fill="var(--muted)">
        Reorder buffer, oldest first
      </text>
      <text x={WIDTH + 4} y={28} textAnchor="end">
        {frame?.retired ? `${frame.retired} retired ` : ''}
        <tspan fill="var(--alarm)" fontWeight={700}>
          {frame?.squashed ? `${frame.squashed} squashed` : ''}
        </tspan>
      </text>
      {Array.from({ length: ROB_SIZE }, (_, at) => row(at))}
      <text x={4} y={264} fill="var(--muted)">
        Held: done, but may wake nothing yet. Bold: just changed.
      </text>
    </g>
  );
}
