// SPDX-License-Identifier: BSD-2-Clause
// Each hart's entries, and a form that asks which of them decides an access.
import { useState } from 'react';
import type { Pause } from '../../../backend/src/server/protocol.ts';
import type { MachineState } from '../../../trace/src/state.ts';
import {
  decide,
  entriesOn,
  epmpTables,
  parseAddress,
  PROBE_ACCESSES,
  PROBE_MODES,
  softwareNote,
  type Probe,
} from '../../../trace/src/views/epmp.ts';
import { TableView } from '../parts/table.tsx';
import type { ViewProps } from './slots.tsx';

const MODE_NAMES = { enclave: 'U enclave', linux: 'S Linux', manager: 'M Manager' };

function agreesWithEmulator({ harts }: MachineState, { entries }: Pause): boolean {
  const gist = (all: Pause['entries']): string =>
    JSON.stringify(
      all.map((own) =>
        own.map(({ index, kind, va, pa, size, perms }) => [index, kind, va, pa, size, perms]),
      ),
    );
  return gist(harts.map(entriesOn)) === gist(entries);
}

function ProbeForm({ moment: { state, event } }: ViewProps) {
  const [asked, setAsked] = useState({
    address: '',
    leadsTo: '',
    mode: 'linux',
    access: 'read',
    hart: '',
  });
  const bind = (key: keyof typeof asked) => ({
    value: asked[key],
    onChange: ({ target }: { target: { value: string } }) =>
      setAsked({ ...asked, [key]: target.value }),
  });
  const [address, leadsTo] = [parseAddress(asked.address), parseAddress(asked.leadsTo)];
  const hart = asked.hart === '' ? (event?.hart ?? 0) : Number(asked.hart);
  const understood =
    address !== undefined && (asked.leadsTo.trim() === '' || leadsTo !== undefined);
  const decision =
    understood &&
    decide(state, { ...(asked as Pick<Probe, 'mode' | 'access'>), address, leadsTo, hart });
  return (
    <div className="probe">
      <div className="group">
        <select aria-label="Mode" {...bind('mode')}>
          {PROBE_MODES.map((mode) => (
            <option key={mode} value={mode}>
              {MODE_NAMES[mode]}
            </option>
          ))}
        </select>
        <select aria-label="Access" {...bind('access')}>
          {PROBE_ACCESSES.map((access) => (
            <option key={access}>{access}</option>
          ))}
        </select>
        <input
          aria-label="Address"
          className="mono"
          placeholder="try an address"
          size={14}
          {...bind('address')}
        />
      </div>
      {asked.address !== '' && (
        <div className="group">
          <select aria-label="Hart" {...bind('hart')}>
            <option value="">Cursor’s hart</option>
            {state.harts.map((_, index) => (
              <option key={index} value={index}>
                Hart {index}
              </option>
            ))}
          </select>
          <input
            aria-label="Where the page table leads"
            className="mono"
            placeholder="leads to: as bound"
            size={19}
            {...bind('leadsTo')}
          />
        </div>
      )}
      <p role="status">
        {decision && (
          <b className={decision.allowed ? '' : 'alarm'}>
            {decision.allowed ? 'Allowed. ' : 'Refused. '}
          </b>
        )}
        {decision ? decision.why : asked.address !== '' && 'Give each address in hexadecimal.'}
      </p>
    </div>
  );
}

export function Epmp(props: ViewProps) {
  const { player, moment } = props;
  const status = player.live?.status;
  const software = softwareNote(moment.state);
  const tables = epmpTables(moment.state);
  // The cursor's hart comes first, but not while that changes many times a second.
  const first = player.cursor === undefined ? 0 : (moment.event?.hart ?? 0);
  return (
    <>
      <ProbeForm {...props} />
      {software && <p className="muted">{software}</p>}
      {!software && status?.phase === 'paused' && status.last === player.seq && (
        <p className="muted">
          {agreesWithEmulator(moment.state, status) ? (
            '✓ The paused emulator holds just these entries.'
          ) : (
            <b className="alarm">The paused emulator holds other entries.</b>
          )}
        </p>
      )}
      {[...tables.splice(first, 1), ...tables].map((table) => (
        <TableView key={table.title} name="entries" table={table} />
      ))}
    </>
  );
}
