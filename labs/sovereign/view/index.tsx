// SPDX-License-Identifier: BSD-2-Clause
// The chain of trust behind the request at the cursor, over a strip of all the run's requests.
import type { LabView, PictureProps } from '../../../visualizer/src/views/lab-view.ts';
import { CHAIN_HEIGHT, ChainPicture, outcomeOf } from './chain-picture.tsx';
import { deedOf } from './deeds.ts';
import { Machines } from './machines.tsx';
import { trialsIn, wentWell, type Trial } from './trials.ts';

const WIDTH = 770;
/** More than a referee tries. */
const MOST_TRIALS = 48;
const STEP = WIDTH / MOST_TRIALS;
const STRIP = CHAIN_HEIGHT + 14;

function Strip({ trials, at, seek }: { trials: Trial[]; at: number; seek: PictureProps['seek'] }) {
  return trials.slice(0, MOST_TRIALS).map((trial, index) => {
    const [x, well] = [(index + 0.5) * STEP, wentWell(trial)];
    const hue = well ? 'var(--enclave)' : 'var(--alarm)';
    return (
      <g
        key={trial.seq}
        transform={`translate(${x} ${STRIP})`}
        cursor="pointer"
        onClick={() => seek(trial.seq)}
      >
        <title>{`${trial.name}: ${outcomeOf(trial)}`}</title>
        <rect
          x={-6}
          y={-6}
          width={12}
          height={12}
          rx={deedOf(trial.name).hostile ? 0 : 6}
          stroke={hue}
          fill={well ? 'var(--surface)' : hue}
          opacity={index > at ? 0.4 : 1}
        />
        {index === at && <path d="M0 8l-5 6h10z" fill="var(--text)" />}
      </g>
    );
  });
}

function Picture({ notes, all, seek }: PictureProps) {
  const sofar = trialsIn(notes);
  const trial = sofar.at(-1);
  const deed = trial && deedOf(trial.name);
  const caption = deed
    ? `${deed.hostile ? 'Hostile' : 'Honest'}: ${deed.story}.`
    : 'No request yet. Click one in the strip.';
  return (
    <>
      <p>
        {trial && <code>{trial.name} </code>}
        {caption}
      </p>
      <svg
        role="img"
        aria-label={`The chain of trust. ${caption}${trial ? ` The enclave ${outcomeOf(trial)}.` : ''}`}
        viewBox={`0 0 ${WIDTH} ${STRIP + 16}`}
        fontSize={11}
        style={{ display: 'block', width: '100%', maxHeight: 'calc(100% - 36px)', minHeight: 160 }}
      >
        {trial && <ChainPicture trial={trial} />}
        <Machines notes={notes} all={all} />
        <Strip trials={trialsIn(all)} at={sofar.length - 1} seek={seek} />
      </svg>
      <p className="muted">
        Each request of the run: ○ honest, □ hostile;{' '}
        <span className="alarm">● ■ answered wrongly</span>. In the chain,{' '}
        <span className="alarm">✗</span> marks the broken link.
      </p>
    </>
  );
}

const view: LabView = {
  name: 'The chain of trust',
  topics: ['sov-boot', 'sov-list', 'sov-ask', 'sov-got', 'sov-data'],
  Picture,
};

export default view;
