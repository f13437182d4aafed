// SPDX-License-Identifier: BSD-2-Clause
// The event at the cursor in a sentence, and the last denial before it.
import { useState } from 'react';
import { explainAt, explainDenial, GUARANTEES } from '../../../trace/src/views/explain.ts';
import type { Excerpt, Excerpts } from '../../../trace/src/views/firmware.ts';
import { formatCount, formatMoment } from '../../../trace/src/views/format.ts';
import { Dialog } from '../parts/dialog.tsx';
import type { Moment, Player } from './player.ts';

const nameOf = ({ file, line }: Excerpt): string => `${file.split('/').at(-1)}:${line}`;

function Source({ excerpt, onClose }: { excerpt: Excerpt; onClose: () => void }) {
  const { file, line, firstLine, lines } = excerpt;
  return (
    <Dialog title={`${file}, line ${line}`} onClose={onClose}>
      <pre className="source" tabIndex={0}>
        {lines.map((text, index) => {
          const numbered = `${String(firstLine + index).padStart(4)}    ${text.replaceAll('\t', '    ')}\n`;
          return firstLine + index === line ? <mark key={index}>{numbered}</mark> : numbered;
        })}
      </pre>
    </Dialog>
  );
}

export function Explanation({
  player,
  moment: { state, event },
  excerpts,
}: {
  player: Player;
  moment: Moment;
  excerpts: Excerpts;
}) {
  const [shown, show] = useState<Excerpt>();
  const [sentence, guarantee, place] = event
    ? explainAt(state, event)
    : ['The machine has not started yet.'];
  const excerpt = place && excerpts[place];
  const denial = state.denials.at(-1);
  const following = player.cursor === undefined;
  return (
    <section className="explanation panel" aria-label="Explanation">
      <div className="line">
        <span className="muted where">
          {event &&
            `Event ${formatCount(event.seq)} · hart ${event.hart} · ${formatMoment(event.time, state.board?.cycles)}`}
        </span>
        {/* A running machine would talk without end. */}
        <p
          aria-live={following ? 'off' : 'polite'}
          className={event?.type === 'deny' ? 'alarm' : ''}
        >
          {sentence}
        </p>
        {guarantee && (
          <span className="chip rule">
            {guarantee} {GUARANTEES[guarantee]}
          </span>
        )}
        {excerpt && (
          <button type="button" className="link mono" onClick={() => show(excerpt)}>
            {nameOf(excerpt)}
          </button>
        )}
      </div>
      <div className="line second" aria-live="polite">
        {player.message ? (
          <p>{player.message}</p>
        ) : denial && denial.seq !== event?.seq ? (
          <>
            <button
              type="button"
              className="link alarm where"
              onClick={() => player.seek(denial.seq, true)}
            >
              Denied by the hardware, at {formatCount(denial.seq)}
            </button>
            <p>{explainDenial(denial)[0]}</p>
          </>
        ) : (
          <p className="muted">
            {denial
              ? 'Denied by the hardware.'
              : 'Nothing has been refused by the ePMP up to here.'}
          </p>
        )}
      </div>
      {shown && <Source excerpt={shown} onClose={() => show(undefined)} />}
    </section>
  );
}
