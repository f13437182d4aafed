// SPDX-License-Identifier: BSD-2-Clause
// The enclaves that exist, then those that ended last.
import type { MachineState } from '../../../trace/src/state.ts';
import type { Enclave } from '../../../trace/src/state/enclaves.ts';
import type { Extent } from '../../../trace/src/state/extents.ts';
import { formatCount, formatSize } from '../format.ts';
import { Empty, EnclaveTag, Panel } from './panel.tsx';

const STATES: Record<Enclave['state'], string> = {
  created: 'loading',
  running: 'running',
  killed: 'killed',
  destroyed: 'ended',
};

function memoryOf({ id }: Enclave, extents: Extent[]): number {
  return extents.reduce((sum, { enclave, size }) => sum + (enclave === id ? size : 0), 0);
}

function EnclaveRow({ enclave, extents }: { enclave: Enclave; extents: Extent[] }) {
  const { id, name, pid, state, violation, threads, calls, unsupported } = enclave;
  const ended = state === 'destroyed';
  return (
    <tr className={ended ? 'closed' : ''}>
      <td title={name}>
        <EnclaveTag id={id} /> {name}
      </td>
      <td>{violation ? <strong className="alarm">killed: {violation}</strong> : STATES[state]}</td>
      <td className="number">{pid}</td>
      <td className="number">{ended ? '–' : threads.length}</td>
      <td className="number">{ended ? '–' : formatSize(memoryOf(enclave, extents))}</td>
      <td className="number">{formatCount(calls)}</td>
      <td title={unsupported.join(', ')}>{unsupported.toReversed().join(', ')}</td>
    </tr>
  );
}

export function Enclaves({ state: { enclaves, endedEnclaves, extents } }: { state: MachineState }) {
  const all = [...endedEnclaves, ...enclaves].reverse();
  return (
    <Panel name="enclaves" title="Enclaves" note={`${enclaves.length} alive`}>
      {all.length === 0 ? (
        <Empty>
          <code>desc-run PROGRAM</code> starts one.
        </Empty>
      ) : (
        <table>
          <thead>
            <tr>
              <th>Program</th>
              <th>State</th>
              <th className="number">PID</th>
              <th className="number">Threads</th>
              <th className="number">Memory</th>
              <th className="number">Calls</th>
              <th className="refused">Unsupported calls</th>
            </tr>
          </thead>
          <tbody>
            {all.map((enclave) => (
              <EnclaveRow key={enclave.seq} enclave={enclave} extents={extents} />
            ))}
          </tbody>
        </table>
      )}
    </Panel>
  );
}
