// SPDX-License-Identifier: BSD-2-Clause
// The bar that moves the cursor and the machine: steps, slow motion, search and the breakpoint.
import { useEffect, useRef, type FormEvent } from 'react';
import { LONGEST_QUERY, parseQuery } from '../../../trace/src/query.ts';
import { counted } from '../../../trace/src/views/format.ts';
import { watched } from '../address.ts';
import { messageOf } from '../server.ts';
import type { Live } from './live.ts';
import type { Player } from './player.ts';

const STEPS = [
  {
    key: '[',
    direction: -1,
    by: 'transition',
    label: 'Back a transition',
    path: 'M7 2 2 6l5 4zM12 2 7 6l5 4z',
  },
  { key: ',', direction: -1, by: 'event', label: 'Back an event', path: 'M10 2 4 6l6 4z' },
  { key: '.', direction: 1, by: 'event', label: 'Step an event', path: 'M4 2l6 4-6 4z' },
  {
    key: ']',
    direction: 1,
    by: 'transition',
    label: 'Step a transition',
    path: 'M2 2l5 4-5 4zM7 2l5 4-5 4z',
  },
] as const;

function Breakpoint({ live, player }: { live: Live; player: Player }) {
  function set(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const query = new FormData(event.currentTarget).get('query') as string;
    try {
      parseQuery(query);
      live.connection.send({ type: 'break-on', query });
    } catch (error) {
      player.say(messageOf(error));
    }
  }
  return (
    <form className="group" onSubmit={set}>
      <label>
        Break on{' '}
        <input
          key={live.breakOn}
          name="query"
          defaultValue={live.breakOn}
          list="conditions"
          maxLength={LONGEST_QUERY}
          placeholder="deny"
          size={13}
          autoComplete="off"
        />
      </label>
      <button type="submit">Set</button>
      {live.breakOn && (
        <button type="button" onClick={() => live.connection.send({ type: 'break-on', query: '' })}>
          Clear
        </button>
      )}
    </form>
  );
}

function Search({ player }: { player: Player }) {
  const { search, matches, filtering } = player;
  const found =
    matches &&
    counted(matches.track.starts.length, 'match', 'matches') + (matches.isWhole ? '' : '…');
  return (
    <div className="group" role="search">
      <input
        id="search"
        type="search"
        aria-label="Search events"
        aria-invalid={search.problem !== undefined}
        placeholder="Search: write, deny, hart=1"
        list="conditions"
        autoComplete="off"
        size={22}
        value={search.text}
        onChange={({ target }) => player.setSearch(target.value)}
        onKeyDown={({ key, shiftKey }) =>
          key === 'Enter' && void player.findNext(shiftKey ? -1 : 1)
        }
      />
      <button
        type="button"
        aria-label="Previous match"
        disabled={!matches}
        onClick={() => void player.findNext(-1)}
      >
        ↑
      </button>
      <button
        type="button"
        aria-label="Next match"
        disabled={!matches}
        onClick={() => void player.findNext(1)}
      >
        ↓
      </button>
      <label>
        <input
          type="checkbox"
          checked={filtering}
          onChange={({ target }) => player.setSearch(search.text, target.checked)}
        />{' '}
        Filter
      </label>
      <span className={search.problem ? 'alarm' : 'muted'}>{search.problem ?? found}</span>
    </div>
  );
}

export function Controls({ player }: { player: Player }) {
  const { live } = player;
  const paused = live?.status.phase === 'paused';
  const bar = useRef<HTMLDivElement>(null);

  // These keys work anywhere in this view but where text is typed.
  useEffect(() => {
    function press(event: KeyboardEvent): void {
      const typing =
        event.target instanceof Element && event.target.closest('input, textarea, select, dialog');
      if (typing || event.ctrlKey || event.metaKey || event.altKey || !bar.current?.offsetParent)
        return;
      const step = STEPS.find(({ key }) => key === event.key);
      if (step) void player.step(step.direction, step.by);
      else if (event.key === 'p')
        player[player.live?.status.phase === 'paused' ? 'resume' : 'pause']();
      else if (event.key === '/') document.getElementById('search')?.focus();
      else return;
      event.preventDefault();
    }
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, [player]);

  return (
    <div className="controls" ref={bar} role="group" aria-label="Controls">
      <div className="group">
        {live && !watched && (
          <button
            type="button"
            className="primary wide"
            title="P"
            disabled={!live.isOn}
            onClick={() => player[paused ? 'resume' : 'pause']()}
          >
            {paused ? 'Resume' : 'Pause'}
          </button>
        )}
        {STEPS.map(({ key, direction, by, label, path }) => (
          <button
            key={key}
            type="button"
            aria-label={label}
            title={`${label}   ${key}`}
            onClick={() => void player.step(direction, by)}
          >
            <svg viewBox="0 0 14 12" aria-hidden="true">
              <path d={path} />
            </svg>
          </button>
        ))}
        <button
          type="button"
          aria-pressed={player.isSlow}
          onClick={() => player.setSlow(!player.isSlow)}
        >
          Slow motion
        </button>
        <button
          type="button"
          aria-pressed={player.cursor === undefined}
          onClick={() => player.seek(undefined)}
        >
          {live ? 'Live' : 'End'}
        </button>
      </div>
      <Search player={player} />
      {live && !watched && <Breakpoint live={live} player={player} />}
      <datalist id="conditions">
        {['deny', 'syscall', 'name=write', 'unsupported', 'killed', 'share', 'mode enclave!=0'].map(
          (text) => (
            <option key={text} value={text} />
          ),
        )}
      </datalist>
    </div>
  );
}
