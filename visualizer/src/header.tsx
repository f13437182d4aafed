// SPDX-License-Identifier: BSD-2-Clause
// The bar at the top: the views, what is being shown, and what can be done with it.
import { useRef } from 'react';
import type { Excerpts } from '../../trace/src/views/firmware.ts';
import { counted } from '../../trace/src/views/format.ts';
import { hashOf, watched, type Address } from './address.ts';
import { useMe } from './identity.ts';
import { copyLink, saveForPerfetto, saveReplay, saveTrace } from './machine/exports.ts';
import type { Live } from './machine/live.ts';
import type { Player } from './machine/player.ts';
import { FileButton } from './parts/file-button.tsx';
import { messageOf } from './server.ts';
import { useStore } from './store.ts';
import { chosenTheme, setTheme, THEMES } from './theme.ts';

const PHASES = {
  connecting: 'Connecting',
  queued: 'In line',
  booting: 'Booting',
  running: 'Running',
  paused: 'Paused',
  ended: 'Stopped',
  disconnected: 'Disconnected',
};
const PAUSERS = { you: '', breakpoint: ' at the breakpoint', debugger: ' by GDB' };

interface Props {
  player: Player;
  live: Live | undefined;
  address: Address;
  excerpts: Excerpts;
  onOpen: (file: File) => void;
  onCloseTrace: () => void;
  onTour: () => void;
}

function TraceMenu({ player, live, excerpts, onOpen }: Props) {
  const menu = useRef<HTMLDivElement>(null);
  const item = (label: string, action: () => void | Promise<void>) => {
    const act = (): void => {
      menu.current?.hidePopover();
      Promise.resolve()
        .then(action)
        .catch((error: unknown) => player.say(messageOf(error)));
    };
    return (
      <button type="button" onClick={act}>
        {label}
      </button>
    );
  };
  return (
    <>
      <button type="button" popoverTarget="trace-menu">
        Trace
      </button>
      <div id="trace-menu" className="menu" popover="auto" ref={menu}>
        <FileButton
          label="Open a trace…"
          onFile={(file) => (menu.current?.hidePopover(), onOpen(file))}
        />
        {item('Save the trace', () => saveTrace(player))}
        {item('Export for Perfetto', () => saveForPerfetto(player))}
        {live && item('Export a replay, as one HTML file', () => saveReplay(player, excerpts))}
        {item('Copy a link to this event', () => copyLink(player))}
      </div>
    </>
  );
}

function Shown({ player, live, onCloseTrace }: Props) {
  useStore(player);
  const status = player.live?.status;
  const { name, history } = player.run;
  return (
    <>
      <p role="status" className={`phase ${status?.phase ?? 'replay'}`}>
        {status
          ? PHASES[status.phase] + (status.phase === 'paused' ? PAUSERS[status.by] : '')
          : `Replay of ${name}`}
      </p>
      <p className="summary muted">
        {counted(history.end, 'event')}
        {history.first > 0 && `, the last ${counted(history.end - history.first, 'kept', 'kept')}`}
        {live && !status && (
          <button type="button" className="link" onClick={onCloseTrace}>
            Back to the live machine
          </button>
        )}
      </p>
    </>
  );
}

export function Header(props: Props) {
  const { address, onTour } = props;
  const me = useMe();
  const live = watched ? undefined : props.live;
  const link = (label: string, view: Address['view']) => (
    <a
      href={hashOf({
        view,
        lab: view === 'labs' && address.view !== 'labs' ? address.lab : undefined,
      })}
      aria-current={address.view === view ? 'page' : undefined}
    >
      {label}
    </a>
  );
  return (
    <header className="bar">
      <h1>
        DESC <span>lab kit</span>
      </h1>
      <nav className="tabs" aria-label="Views">
        {link('Machine', undefined)}
        {live && link('Labs', 'labs')}
        {link('Compare', 'compare')}
        {live && me && me.role !== 'student' && link('Class', 'class')}
      </nav>
      <Shown {...props} />
      {me && (
        <p className="who muted" title={me.course}>
          {me.name || me.id}
        </p>
      )}
      <div className="group">
        <TraceMenu {...props} />
        <select
          aria-label="Theme"
          defaultValue={chosenTheme()}
          onChange={({ target }) => setTheme(target.value)}
        >
          {Object.entries(THEMES).map(([scheme, label]) => (
            <option key={scheme} value={scheme}>
              {label}
            </option>
          ))}
        </select>
        {live && (
          <>
            <button type="button" onClick={onTour}>
              Tour
            </button>
            <button type="button" onClick={() => live.connection.send({ type: 'restart' })}>
              Restart
            </button>
          </>
        )}
      </div>
    </header>
  );
}
