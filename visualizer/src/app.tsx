// SPDX-License-Identifier: BSD-2-Clause
// The page's layout. A panel takes a state and nothing else, so it can show a recorded one too.
import { useSyncExternalStore } from 'react';
import type { Connection } from './connection.ts';
import { Header } from './header.tsx';
import type { LiveStore } from './live-store.ts';
import { Calls } from './panels/calls.tsx';
import { Denials } from './panels/denials.tsx';
import { Enclaves } from './panels/enclaves.tsx';
import { Epmp } from './panels/epmp.tsx';
import { Switches } from './panels/switches.tsx';
import { Windows } from './panels/windows.tsx';
import { Shell } from './terminal/shell.tsx';

export function App({ connection, store }: { connection: Connection; store: LiveStore }) {
  const { status, state } = useSyncExternalStore(store.subscribe, store.current);
  const restart = (): void => connection.send({ type: 'restart' });
  return (
    <>
      <Header status={status} state={state} onRestart={restart} />
      <main>
        <div className="machine-column">
          <Switches state={state} />
          <Epmp state={state} />
          <Windows state={state} />
          <Calls state={state} />
        </div>
        <div className="shell-column">
          <Enclaves state={state} />
          <Denials state={state} />
          {/* Last, because the shell keeps Tab: Shift+Tab then reaches all the rest. */}
          <Shell connection={connection} status={status} onRestart={restart} />
        </div>
      </main>
    </>
  );
}
