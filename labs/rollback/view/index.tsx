// SPDX-License-Identifier: BSD-2-Clause
// The sealed files' copies over time, the restarts between them, and how each request ended.
import type { LabView, PictureProps } from '../../../visualizer/src/views/lab-view.ts';
import { FILES, momentsOf, TOPICS, type Mark, type Moment } from './history.ts';

const [WIDTH, LEFT, TOP] = [770, 66, 16];
const [FILE_HEIGHT, LANE_HEIGHT, WIDEST_STEP] = [52, 17, 30];
const LANES = ['owner', 'shop', 'edge', 'impostor', 'Linux'];
const LANES_TOP = TOP + FILES.length * FILE_HEIGHT + 4;
const BOTTOM = LANES_TOP + LANES.length * LANE_HEIGHT;
/** More would not be told apart, so a long run is shown a page at a time. */
const PAGE_LENGTH = 96;

const LEGEND: Record<Mark, string> = {
  accepted: 'accepted',
  refused: 'refused by the service',
  caught: 'refused by the caller',
  breach: 'an attack got through',
};

/** Each differs in shape as well as in colour. */
function Sign({ mark, x, y }: { mark: Mark; x: number; y: number }) {
  const shape = {
    accepted: <circle r={3.5} fill="var(--enclave)" />,
    refused: <path d="M-3.5-3.5l7 7m0-7l-7 7" stroke="var(--text)" strokeWidth={1.6} />,
    caught: <path d="M0-5l5 5-5 5-5-5z" fill="var(--manager)" />,
    breach: <path d="M0-6l6 11h-12z" fill="var(--alarm)" />,
  }[mark];
  return <g transform={`translate(${x} ${y})`}>{shape}</g>;
}

interface ColumnProps {
  moment: Moment;
  before?: Moment;
  x: number;
  step: number;
  /** Of each file, the number of its last copy. */
  highest: number[];
}

function Copies({ moment, before, x, step, highest }: ColumnProps) {
  return moment.copies.map(({ number, isOld }, file) => {
    if (number === 0) return null;
    const heightOf = (copy: number): number =>
      TOP + (file + 1) * FILE_HEIGHT - 6 - ((FILE_HEIGHT - 18) * copy) / (highest[file] ?? 1);
    const last = before?.copies[file]?.number ?? 0;
    const colour = isOld ? 'var(--alarm)' : 'var(--enclave)';
    return (
      <g key={file}>
        <path
          d={`M${x} ${heightOf(last || number)}V${heightOf(number)}h${step}`}
          fill="none"
          stroke={colour}
          strokeWidth={2}
          strokeDasharray={isOld ? '3 1.5' : undefined}
        />
        {number !== last && (
          <text x={x + 2} y={heightOf(number) - 3} fill={colour} fontSize={9}>
            {number}
          </text>
        )}
      </g>
    );
  });
}

function Column(props: ColumnProps) {
  const { moment, x, step } = props;
  const { start, call } = moment;
  return (
    <>
      {start && (
        <>
          <path
            d={`M${x} ${TOP - 3}V${BOTTOM}`}
            stroke="var(--linux)"
            strokeDasharray={start === 'restart' ? '2 3' : undefined}
          />
          <text x={x - 1} y={TOP - 6} fill="var(--linux)" fontSize={9}>
            {start}
          </text>
        </>
      )}
      <Copies {...props} />
      {call && (
        <Sign
          mark={call.mark}
          x={x + step / 2}
          y={LANES_TOP + (LANES.indexOf(call.by) + 0.5) * LANE_HEIGHT}
        />
      )}
    </>
  );
}

function Frame() {
  const rows = [
    ...FILES.map((name, at) => [name, TOP + at * FILE_HEIGHT, FILE_HEIGHT] as const),
    ...LANES.map((name, at) => [name, LANES_TOP + at * LANE_HEIGHT, LANE_HEIGHT] as const),
  ];
  return (
    <g fill="var(--muted)">
      {rows.map(([name, top, height]) => (
        <g key={name}>
          <text y={top + height / 2 + 4}>{name}</text>
          <path d={`M0 ${top + height}H${WIDTH}`} stroke="var(--line)" />
        </g>
      ))}
      {Object.entries(LEGEND).map(([mark, meaning], at) => (
        <g key={mark} transform={`translate(${[8, 88, 232, 366][at]} ${BOTTOM + 13})`}>
          <Sign mark={mark as Mark} x={0} y={0} />
          <text x={10} y={4}>
            {meaning}
          </text>
        </g>
      ))}
      <g transform={`translate(510 ${BOTTOM + 13})`}>
        <path d="M0 0h18" stroke="var(--enclave)" strokeWidth={2} />
        <text x={22} y={4}>
          the latest copy
        </text>
        <path d="M116 0h18" stroke="var(--alarm)" strokeWidth={2} strokeDasharray="3 1.5" />
        <text x={138} y={4}>
          an old one, or its fork
        </text>
      </g>
    </g>
  );
}

function Picture({ notes, all, seek }: PictureProps) {
  const whole = momentsOf(all);
  const cursor = notes.at(-1)?.seq ?? -1;
  const past = whole.filter(({ seq }) => seq <= cursor);
  const now = past.at(-1);
  const shown = past.slice(Math.floor(Math.max(past.length - 1, 0) / PAGE_LENGTH) * PAGE_LENGTH);
  const step = Math.min(WIDEST_STEP, (WIDTH - LEFT) / Math.min(whole.length, PAGE_LENGTH));
  const highest = FILES.map((_, file) =>
    whole.reduce((most, { copies }) => Math.max(most, copies[file]?.number ?? 0), 1),
  );
  const told = now ? `seq ${now.seq}: ${now.told}` : 'The service has not started yet.';
  return (
    <>
      <p className={now?.call?.mark === 'breach' ? 'alarm' : undefined}>{told}</p>
      <svg
        viewBox={`0 0 ${WIDTH} ${BOTTOM + 22}`}
        role="img"
        aria-label={`Sealed files, restarts and requests over time. ${told}`}
        fontSize={11}
        style={{ display: 'block', width: '100%', height: 'calc(100% - 18px)', minHeight: 180 }}
      >
        {shown.map((moment, at) => (
          <rect
            key={moment.seq}
            x={LEFT + at * step}
            y={TOP}
            width={step}
            height={BOTTOM - TOP}
            fill={moment === now ? 'var(--changed)' : 'transparent'}
            cursor="pointer"
            onClick={() => seek(moment.seq)}
          >
            <title>{`seq ${moment.seq}: ${moment.told}`}</title>
          </rect>
        ))}
        <g pointerEvents="none">
          <Frame />
          {shown.map((moment, at) => (
            <Column
              key={moment.seq}
              moment={moment}
              before={shown[at - 1]}
              x={LEFT + at * step}
              step={step}
              highest={highest}
            />
          ))}
        </g>
      </svg>
    </>
  );
}

export default { name: 'Sealed files and restarts', topics: TOPICS, Picture } satisfies LabView;
