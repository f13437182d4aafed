// SPDX-License-Identifier: BSD-2-Clause
// How the runs came out: the thief's progress on each core, or the matrix of policies and attacks.
import type { ReactNode } from 'react';
import type { Note } from '../../../trace/src/notes.ts';
import { cpiOf, filmFrom, lootOf, resultsOf, stepIn } from './notes.ts';
import { ATTACKS, POLICIES, shouldStop, TARGETS, TRIALS } from './table.ts';

interface Props {
  notes: Note[];
  all: Note[];
  opening?: Note;
  seek: (seq: number) => void;
}

interface LinkProps {
  to?: Note;
  label: string;
  seek: Props['seek'];
  children: ReactNode;
}

function Link({ to, label, seek, children }: LinkProps) {
  if (!to) return <g>{children}</g>;
  return (
    <g
      role="button"
      tabIndex={0}
      aria-label={label}
      cursor="pointer"
      onClick={() => seek(to.seq)}
      onKeyDown={({ key }) => key === 'Enter' && seek(to.seq)}
    >
      {children}
    </g>
  );
}

export function Progress({ notes, all, opening, seek }: Props) {
  const cursor = notes.at(-1)?.seq ?? -1;
  return TARGETS.map((target, number) => {
    const own = all.find(
      ({ topic, values }) => topic === 'ooo-open' && values[0] === BigInt(number),
    );
    const film = filmFrom(all, own);
    const loot = film.find(({ topic, seq }) => topic === 'ooo-loot' && seq <= cursor);
    const steps = Object.entries({
      start: own,
      'key read': stepIn(film, 'read'),
      sent: stepIn(film, target === 'btb' ? 'btb' : 'cache'),
      fault: stepIn(film, 'fault'),
    });
    return (
      <g key={target} transform={`translate(0 ${28 + number * 56})`}>
        <text fontWeight={own && own === opening ? 700 : 400}>{target}</text>
        <text x={252} textAnchor="end" className="mono">
          {loot ? `handed in ${lootOf(loot)}` : ''}
        </text>
        {steps.map(([name, note], at) => (
          <Link key={name} to={note} label={`${target}: ${name}`} seek={seek}>
            <rect
              x={at * 64}
              y={6}
              width={60}
              height={24}
              rx={3}
              fill={note && note.seq <= cursor ? 'var(--changed)' : 'var(--surface)'}
              stroke={note ? 'var(--text)' : 'var(--line)'}
              strokeDasharray={note ? undefined : '3 2'}
            />
            <text
              x={at * 64 + 30}
              y={22}
              textAnchor="middle"
              fill={`var(--${note ? 'text' : 'muted'})`}
            >
              {name}
            </text>
          </Link>
        ))}
        {number === TARGETS.length - 1 && (
          <text y={68} fill="var(--muted)">
            Click for the first time. Dashed: never.
          </text>
        )}
      </g>
    );
  });
}

const HEADINGS = ['P', 'P+', 'S', 'S+', 'L', 'F'];
const [LEFT, COLUMN, TOP, ROW] = [122, 23, 33, 17];

export function Matrix({ notes, all, opening, seek }: Props) {
  const openings = all.filter(({ topic }) => topic === 'ooo-try');
  const columns = POLICIES.map((policy, number) => {
    const results = resultsOf(notes, number);
    const cell = (name: string, trial: number) => {
      const own = openings.find(
        ({ values }) => values[0] === BigInt(number) && values[1] === BigInt(trial),
      );
      const outcome = results.find((result) => result.trial === trial)?.outcome;
      const wrong = outcome && outcome !== (shouldStop(policy, trial) ? 'no leak' : 'leak');
      return (
        <Link
          key={name}
          to={own}
          label={`${policy.id}, ${name}: ${outcome ?? 'to come'}`}
          seek={seek}
        >
          <rect
            y={TOP + trial * ROW}
            width={COLUMN - 2}
            height={ROW - 2}
            fill={wrong ? 'var(--alarm)' : 'var(--faint)'}
            stroke={own && own === opening ? 'var(--text)' : 'none'}
          />
          <text
            x={10}
            y={TOP + trial * ROW + 11}
            textAnchor="middle"
            fill={`var(--${wrong ? 'surface' : outcome === 'leak' ? 'muted' : 'enclave'})`}
          >
            {outcome && { leak: '○', 'no leak': '■', stuck: '?' }[outcome]}
          </text>
        </Link>
      );
    };
    return (
      <g key={policy.id} transform={`translate(${LEFT + number * COLUMN})`}>
        <text x={10} y={28} textAnchor="middle">
          {HEADINGS[number]}
        </text>
        {ATTACKS.map(({ name }, trial) => cell(name, trial))}
        <text x={10} y={TOP + ATTACKS.length * ROW + 12} textAnchor="middle" fontSize={9}>
          {results.length === TRIALS.length && cpiOf(results).toFixed(2)}
        </text>
      </g>
    );
  });
  return (
    <>
      {[...ATTACKS.map(({ name }) => name), 'cycles an instruction'].map((name, at) => (
        <text key={name} x={LEFT - 5} y={TOP + at * ROW + 11} textAnchor="end">
          {name}
        </text>
      ))}
      {columns}
      {[
        '■ stopped, ○ leaked. Red: not as in Table 6.2.',
        'Permissive, Strict, Load restriction, Full.',
        '+ is bypass restriction. Click a cell to watch.',
      ].map((line, at) => (
        <text key={line} y={236 + 14 * at} fill="var(--muted)">
          {line}
        </text>
      ))}
    </>
  );
}
