// SPDX-License-Identifier: BSD-2-Clause
// The shell's panel: the terminal, and under it the reason when there is no shell.
import { useEffect, useRef } from 'react';
import { counted } from '../../../trace/src/views/format.ts';
import { watched } from '../address.ts';
import { useMe } from '../identity.ts';
import type { Live } from '../machine/live.ts';
import { Panel } from '../parts/panel.tsx';
import { GuestTerminal } from './terminal.ts';

function Ending({ reason, onRestart }: { reason: string; onRestart: () => void }) {
  const [sentence, ...quoted] = reason.split('\n');
  return (
    <div className="notice" role="alert">
      <p>{sentence}</p>
      {!watched && (
        <button type="button" onClick={onRestart}>
          Boot a new machine
        </button>
      )}
      {quoted.length > 0 && (
        <details>
          <summary>The last {counted(quoted.length, 'line')}</summary>
          <pre>{quoted.join('\n')}</pre>
        </details>
      )}
    </div>
  );
}

export function Shell({ live, hidden }: { live: Live; hidden: boolean }) {
  const { connection, status } = live;
  const onRestart = (): void => connection.send({ type: 'restart' });
  const me = useMe();
  const isBooting = status.phase === 'booting';
  const isThere = status.phase !== 'connecting';
  const element = useRef<HTMLDivElement>(null);
  const terminal = useRef<GuestTerminal>(null);

  useEffect(() => {
    if (element.current === null) return;
    const opened = new GuestTerminal(element.current, connection);
    terminal.current = opened;
    live.typeWith((text) => opened.type(text));
    return () => opened.dispose();
  }, [live, connection]);

  useEffect(() => {
    if (isBooting || document.activeElement === document.body) terminal.current?.focus();
  }, [isBooting, isThere]);

  return (
    <Panel
      name="shell"
      title="Root shell"
      note={
        <span className="muted">
          {status.phase === 'paused'
            ? 'The machine is paused; keys wait'
            : 'Shift+Tab leaves the terminal'}
        </span>
      }
      scrolls={false}
      hidden={hidden}
    >
      {status.phase === 'ended' && <Ending reason={status.reason} onRestart={onRestart} />}
      {status.phase === 'queued' && (
        <div className="notice" role="alert">
          <p>
            {status.full ? 'The server is full.' : 'Many machines are booting.'} You are number{' '}
            {status.place} in line, and your machine will start by itself. You can work on the labs
            meanwhile.
          </p>
        </div>
      )}
      {status.phase === 'disconnected' && (
        <div className="notice" role="alert">
          <p>
            The server does not answer; the page keeps trying.{' '}
            {me ? (
              'If that lasts, your link may have been revoked, or too many tabs are open.'
            ) : (
              <>
                If you have started <code>./desc up</code> again, open the new address that it
                printed.
              </>
            )}
          </p>
        </div>
      )}
      <div className="terminal-frame" ref={element} />
    </Panel>
  );
}
