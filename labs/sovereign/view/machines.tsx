// SPDX-License-Identifier: BSD-2-Clause
// The machines of the run: which is up, its list, and how many records opened on it.
import type { Note } from '../../../trace/src/notes.ts';
import { openedIn, type Opened } from './trials.ts';

const [LEFT, WIDTH, HEIGHT, GAP] = [606, 162, 88, 8];

interface Machine {
  name: string;
  state: string;
  opened?: Opened;
}

const boots = (notes: Note[], name: string): Note[] =>
  notes.filter(
    ({ topic, values }) => topic === 'sov-boot' && values[0] === BigInt(name.charCodeAt(0)),
  );

function machineIn(notes: Note[], name: string): Machine {
  const boot = boots(notes, name).at(-1);
  if (!boot) return { name, state: 'off' };
  const next = notes.find(({ topic, seq }) => topic === 'sov-boot' && seq > boot.seq);
  const own = notes.filter(({ seq }) => seq > boot.seq && seq < (next?.seq ?? Infinity));
  const version = own.findLast(({ topic }) => topic === 'sov-list')?.values[0];
  const up = version === undefined ? 'up' : `up, list ${version}`;
  return { name, state: next ? 'off' : up, opened: openedIn(own) };
}

function Card({ machine: { name, state, opened }, y }: { machine: Machine; y: number }) {
  const row = (label: string, count: number, records: number, at: number) => (
    <g fill={count === records ? 'var(--enclave)' : 'var(--alarm)'}>
      <text x={10} y={at}>
        {label}
      </text>
      <text x={WIDTH - 10} y={at} textAnchor="end" fontWeight={600}>
        {count} of {records}
      </text>
    </g>
  );
  const stroke = state === 'off' ? 'var(--line)' : 'var(--text)';
  return (
    <g transform={`translate(${LEFT} ${y})`}>
      <rect width={WIDTH} height={HEIGHT} rx={6} fill="var(--faint)" stroke={stroke} />
      <text x={10} y={19} fontWeight={600} fill="var(--text)">
        Machine {name}: {state}
      </text>
      <text x={10} y={40} fill="var(--muted)">
        {opened ? 'Records that open with' : 'No records yet'}
      </text>
      {opened && row('its sealing key', opened.byMachine, opened.records, 58)}
      {opened && row("the factory's keys", opened.byFactory, opened.records, 76)}
    </g>
  );
}

export function Machines({ notes, all }: { notes: Note[]; all: Note[] }) {
  return ['A', 'B']
    .filter((name) => boots(all, name).length > 0)
    .map((name, at) => (
      <Card key={name} machine={machineIn(notes, name)} y={1 + at * (HEIGHT + GAP)} />
    ));
}
