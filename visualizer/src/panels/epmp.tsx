// SPDX-License-Identifier: BSD-2-Clause
// Each hart's ePMP entries. Those that the Manager changed on its last visit are marked.
import type { MachineState } from '../../../trace/src/state.ts';
import type { Entry, Hart } from '../../../trace/src/state/harts.ts';
import { counted, formatSize } from '../format.ts';
import { Panel } from './panel.tsx';

function EntryRow({ entry, changed }: { entry: Entry; changed: boolean }) {
  const { index, kind, va, pa, size, perms, revoked } = entry;
  return (
    <tr className={`${changed ? 'changed' : ''} ${revoked ? 'revoked' : ''}`}>
      <td className="mono number">
        {changed && (
          <span role="img" aria-label="last changed">
            ▸
          </span>
        )}
        {index}
      </td>
      <td>
        {revoked ? (
          'revoked'
        ) : (
          <span className={`tag ${kind === 'region' ? 'enclave' : 'linux'}`}>{kind}</span>
        )}
      </td>
      <td className="mono value">{va}</td>
      <td className="mono value">{pa}</td>
      <td className="number value">{formatSize(size)}</td>
      <td className="mono value">{perms}</td>
    </tr>
  );
}

function HartTable({ hart, index }: { hart: Hart; index: number }) {
  const used = hart.entries.filter((entry) => entry !== null);
  const changed = (entry: Entry): boolean => entry.changedAt === hart.entriesChangedAt;
  // There is room for about ten rows, and these must be among them.
  const interest = (entry: Entry): number => Number(entry.kind === 'window' || changed(entry));
  const on = used.filter((entry) => !entry.revoked).length;
  return (
    <table>
      <caption>
        <b>Hart {index}</b>{' '}
        <span className="muted">
          {on} of {hart.entries.length} in use · {counted(hart.misses, 'refill')}
        </span>
      </caption>
      <thead>
        <tr>
          <th className="number index">#</th>
          <th className="kind">Kind</th>
          <th className="va">Virtual</th>
          <th className="pa">Physical</th>
          <th className="number">Size</th>
          <th className="perms">May</th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <td />
          <td>
            <span className="tag manager">guard</span>
          </td>
          <td className="muted">{hart.guard?.size ? 'closes the pool' : 'not set'}</td>
          <td className="mono">{hart.guard?.pa}</td>
          <td className="number">{hart.guard && formatSize(hart.guard.size)}</td>
          <td />
        </tr>
        {used
          .filter((entry) => !entry.revoked || changed(entry))
          .sort((a, b) => interest(b) - interest(a))
          .map((entry) => (
            <EntryRow key={entry.index} entry={entry} changed={changed(entry)} />
          ))}
      </tbody>
    </table>
  );
}

export function Epmp({ state }: { state: MachineState }) {
  return (
    <Panel name="epmp" title="ePMP entries" note="▸ marks each hart’s last change">
      {state.harts.map((hart, index) => (
        <HartTable key={index} hart={hart} index={index} />
      ))}
    </Panel>
  );
}
