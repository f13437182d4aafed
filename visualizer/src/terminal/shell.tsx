// SPDX-License-Identifier: BSD-2-Clause
// The shell's panel: the terminal, and under it the reason when there is no shell.
import { useEffect, useRef } from 'react';
import type { Connection } from '../connection.ts';
import { counted } from '../format.ts';
import type { View } from '../live-store.ts';
import { Panel } from '../panels/panel.tsx';
import { GuestTerminal } from './terminal.ts';

interface Props {
  connection: Connection;
  status: View['status'];
  onRestart: () => void;
}

function Ending({ reason, onRestart }: { reason: string; onRestart: () => void }) {
  const [sentence, ...quoted] = reason.split('\n');
  return (
    <div className="notice" role="alert">
      <p>{sentence}</p>
      <button type="button" onClick={onRestart}>
        Boot a new machine
      </button>
      {quoted.length > 0 && (
        <details>
          <summary>The last {counted(quoted.length, 'line')}</summary>
          <pre>{quoted.join('\n')}</pre>
        </details>
      )}
    </div>
  );
}

export function Shell({ connection, status, onRestart }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const terminal = useRef<GuestTerminal>(null);

  useEffect(() => {
    if (element.current === null) return;
    const opened = new GuestTerminal(element.current, connection);
    terminal.current = opened;
    return () => opened.dispose();
  }, [connection]);

  useEffect(() => {
    if (status.phase === 'booting' || status.phase === 'running') terminal.current?.focus();
  }, [status.phase]);

  return (
    <Panel name="shell" title="Root shell" note="Shift+Tab leaves the terminal" scrolls={false}>
      {status.phase === 'ended' && <Ending reason={status.reason} onRestart={onRestart} />}
      {status.phase === 'disconnected' && (
        <div className="notice" role="alert">
          <p>
            The server does not answer; the page keeps trying. If you have started{' '}
            <code>./desc up</code> again, open the new address that it printed.
          </p>
        </div>
      )}
      <div className="terminal-frame" ref={element} />
    </Panel>
  );
}
