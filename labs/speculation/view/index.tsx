// SPDX-License-Identifier: BSD-2-Clause
// The model core at the cursor: its reorder buffer, its cache and BTB, and how the runs came out.
import type { Note } from '../../../trace/src/notes.ts';
import type { LabView, PictureProps } from '../../../visualizer/src/views/lab-view.ts';
import { Channels } from './channels.tsx';
import { filmFrom, frameOf, opensAFilm } from './notes.ts';
import { Matrix, Progress } from './outcomes.tsx';
import { Rob } from './rob.tsx';
import { POLICIES, TARGETS, TRIALS } from './table.ts';

const byDevice = (notes: Note[]): Note[] => notes.filter(({ by }) => by === 'device');

const titleOf = ({ topic, values: [first, second] }: Note): string =>
  topic === 'ooo-open'
    ? `Core ${TARGETS[Number(first)]}`
    : `${POLICIES[Number(first)]?.id}: ${TRIALS[Number(second)]}`;

function Picture({ notes: upToCursor, all: whole, seek }: PictureProps) {
  const [notes, all] = [byDevice(upToCursor), byDevice(whole)];
  const opening = notes.findLast(opensAFilm);
  const film = filmFrom(notes, opening);
  const [frame, before] = film
    .filter(({ topic }) => topic === 'ooo-tick')
    .slice(-2)
    .reverse()
    .map((tick) => frameOf(notes, tick));
  const ended = film.some(({ topic }) => topic === 'ooo-cut') ? ' (the recording ends)' : '';
  const title = opening
    ? `${titleOf(opening)}, cycle ${frame?.cycle ?? 0}${ended}`
    : 'The core has not started';
  const rash = film.at(-1)?.topic === 'ooo-rash' ? Number(film.at(-1)?.values[2]) : undefined;
  const hasTrials = all.some(({ topic }) => topic === 'ooo-try');

  return (
    <svg
      viewBox="0 0 780 270"
      role="group"
      aria-label={`The model core. ${title}`}
      fontSize={11}
      fill="var(--text)"
      style={{ display: 'block', width: '100%', height: '100%', minHeight: 240 }}
    >
      <text x={4} y={12} fontWeight={600}>
        {title}
      </text>
      <Rob frame={frame} before={before} rash={rash} />
      <g transform="translate(346)">
        <Channels frame={frame} before={before} />
      </g>
      <g transform="translate(518)">
        {hasTrials ? (
          <Matrix notes={notes} all={all} opening={opening} seek={seek} />
        ) : (
          <Progress notes={notes} all={all} opening={opening} seek={seek} />
        )}
      </g>
    </svg>
  );
}

export default {
  name: 'Out-of-order core',
  topics: ['open', 'try', 'code', 'tick', 'cut', 'step', 'loot', 'rash', 'end'].map(
    (topic) => `ooo-${topic}`,
  ),
  Picture,
} satisfies LabView;
