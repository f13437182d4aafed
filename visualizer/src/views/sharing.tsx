// SPDX-License-Identifier: BSD-2-Clause
// The call at the cursor with the bytes that it shares, and then all recent windows.
import { bytesTables, callLine, callOn, windowsTable } from '../../../trace/src/views/sharing.ts';
import { TableView } from '../parts/table.tsx';
import type { ViewProps } from './slots.tsx';

const NO_WINDOW = {
  forwarded: 'It shares no memory, or its windows are yet to open.',
  answered: 'The Manager answered it, and Linux saw nothing.',
  unsupported: 'It is not in the table, and Linux saw nothing.',
};

export function Sharing({ player, moment: { state, event } }: ViewProps) {
  const call = callOn(state, event?.hart ?? 0);
  const tables = call ? bytesTables(state, call) : [];
  return (
    <>
      {call && (
        <div className="call">
          <p>
            <span className="tag enclave">E{call.enclave}</span>{' '}
            <code>{callLine(state, call)}</code>
          </p>
          {tables.length === 0 && <p className="muted">{NO_WINDOW[call.handling]}</p>}
          {/* A running machine's calls differ in size, and would make all below them jump. */}
          {player.cursor !== undefined &&
            tables.map((table, index) => <TableView key={index} name="bytes" table={table} />)}
          {player.cursor === undefined && tables.length > 0 && (
            <button type="button" className="link" onClick={() => player.seek(player.focus)}>
              Hold the cursor here, and show its bytes
            </button>
          )}
        </div>
      )}
      <TableView table={windowsTable(state)} onPick={player.seek} />
    </>
  );
}
