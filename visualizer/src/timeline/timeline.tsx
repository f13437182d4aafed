// SPDX-License-Identifier: BSD-2-Clause
// The timeline's panel. Its table form is the Events view.
import { useEffect, useRef } from 'react';
import type { Player } from '../machine/player.ts';
import { Surface } from './surface.ts';
import type { Scale } from './viewport.ts';

export function Timeline({ player }: { player: Player }) {
  const holder = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const surface = useRef<Surface>(null);
  const { first, end } = player.run.history;

  useEffect(() => {
    if (canvas.current === null || holder.current === null) return;
    const opened = new Surface(canvas.current, holder.current, player);
    surface.current = opened;
    return () => opened.dispose();
  }, [player]);

  return (
    <section className="panel timeline" aria-label="Timeline">
      <div className="panel-head">
        <h2>Timeline</h2>
        <ul className="group key" aria-label="Colours">
          <li className="chip enclave">Enclave</li>
          <li className="chip manager">Manager</li>
          <li className="chip linux">Linux</li>
          <li className="chip process">Linux process</li>
        </ul>
        <span className="muted hint" id="timeline-keys">
          Drag or A D to pan · Ctrl+wheel or W S to zoom · ← → to step
        </span>
        <div className="group">
          <select
            aria-label="Axis"
            onChange={({ target }) => surface.current?.setScale(target.value as Scale)}
          >
            <option value="events">By event</option>
            <option value="time">By time</option>
          </select>
          <button type="button" aria-label="Zoom out" onClick={() => surface.current?.zoom(2)}>
            −
          </button>
          <button type="button" aria-label="Zoom in" onClick={() => surface.current?.zoom(0.5)}>
            +
          </button>
          <button type="button" onClick={() => surface.current?.zoom(Infinity)}>
            Fit
          </button>
        </div>
      </div>
      <div
        className="lanes"
        ref={holder}
        tabIndex={0}
        role="slider"
        aria-label="Cursor"
        aria-describedby="timeline-keys"
        aria-valuemin={first}
        aria-valuemax={Math.max(end - 1, first)}
        aria-valuenow={Math.max(player.seq, first)}
      >
        <canvas ref={canvas} />
      </div>
    </section>
  );
}
