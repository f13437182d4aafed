// SPDX-License-Identifier: BSD-2-Clause
// The last calls, each with its outcome and with the mode switches that the hardware saw in it.
import type { History } from '../../../trace/src/history.ts';
import { codeOf } from '../../../trace/src/schema.ts';
import { LOOKS } from './outcomes.ts';
import { nameOf, outcomeOf, type Call, type Outcome } from './traffic.ts';

const [SHOWN, LEFT, STEP, BASE] = [36, 92, 19, 196];
/** Taller bars are cut off, and their number says the rest. */
const TALLEST = 8;
const MODE = codeOf('mode');

function switchesIn(history: History, { seq, back }: Call): number {
  let switches = 0;
  for (let at = Math.max(seq, history.first); at < (back?.seq ?? 0); at++)
    if (history.codeOf(at) === MODE) switches++;
  return switches;
}

function Tile({ outcome }: { outcome: Outcome }) {
  return (
    <>
      <rect width={16} height={16} rx={3} fill={LOOKS[outcome].colour} />
      <text x={8} y={12} textAnchor="middle" fill="var(--surface)" fontWeight={600}>
        {LOOKS[outcome].mark}
      </text>
    </>
  );
}

interface Props {
  calls: Call[];
  history: History;
  seek: (seq: number) => void;
}

export function Strip({ calls, history, seek }: Props) {
  const outcomes = calls.map(outcomeOf);
  return (
    <>
      <g fill="var(--muted)">
        <text x={4} y={BASE - 16}>
          Mode
        </text>
        <text x={4} y={BASE - 2}>
          switches
        </text>
        <text x={4} y={BASE + 16}>
          Last calls
        </text>
      </g>
      {calls.slice(-SHOWN).map((call, column) => {
        const switches = switchesIn(history, call);
        const height = 5 * Math.min(switches, TALLEST);
        return (
          <g
            key={call.seq}
            transform={`translate(${LEFT + STEP * column} ${BASE + 4})`}
            cursor="pointer"
            onClick={() => seek(call.back?.seq ?? call.seq)}
          >
            <title>{`${nameOf(call)}, seq ${call.seq}`}</title>
            <rect x={2} y={-4 - height} width={12} height={height} fill="var(--manager)" />
            <text x={8} y={-7 - height} textAnchor="middle" fontSize={10}>
              {call.back && switches}
            </text>
            <Tile outcome={outcomeOf(call)} />
          </g>
        );
      })}
      {(Object.keys(LOOKS) as Outcome[]).map((outcome, column) => (
        <g key={outcome} transform={`translate(${LEFT + 138 * column} 236)`}>
          <Tile outcome={outcome} />
          <text x={21} y={12}>
            {LOOKS[outcome].label}: {outcomes.filter((each) => each === outcome).length}
          </text>
        </g>
      ))}
      <text x={4} y={248} fill="var(--muted)">
        So far
      </text>
    </>
  );
}
