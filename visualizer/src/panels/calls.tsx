// SPDX-License-Identifier: BSD-2-Clause
// The enclaves' last system calls, who answered each, and with what.
import type { MachineState } from '../../../trace/src/state.ts';
import type { Call } from '../../../trace/src/state/calls.ts';
import { formatCount, formatRegister, formatResult } from '../format.ts';
import { Empty, EnclaveTag, Panel } from './panel.tsx';

const HANDLERS: Record<Call['handling'], { style: string; name: string }> = {
  forwarded: { style: 'linux', name: 'Linux' },
  answered: { style: 'manager', name: 'Manager' },
  unsupported: { style: 'unsupported', name: 'unsupported' },
};

function resultOf({ result }: Call): string {
  if (result === 'pending') return 'waiting';
  return result === 'none' ? '–' : formatResult(result);
}

function CallRow({ call }: { call: Call }) {
  const { style, name } = HANDLERS[call.handling];
  const shown =
    call.handling === 'forwarded'
      ? `Linux saw ${call.args.map(formatRegister).join(', ')}`
      : 'Linux never saw it';
  return (
    <tr>
      <td title={`${call.name}, by thread ${call.thread}. ${shown}.`}>
        <EnclaveTag id={call.enclave} /> {call.name}
      </td>
      <td>
        <span className={`tag ${style}`}>{name}</span>
      </td>
      <td className="mono number" title={resultOf(call)}>
        {resultOf(call)}
      </td>
    </tr>
  );
}

export function Calls({ state: { calls, counts } }: { state: MachineState }) {
  return (
    <Panel name="calls" title="System calls" note={`${formatCount(counts.calls)} in all`}>
      {calls.length === 0 ? (
        <Empty>An enclave’s calls go to the Manager first, which passes most on to Linux.</Empty>
      ) : (
        <table>
          <thead>
            <tr>
              <th>Newest first</th>
              <th className="handler">Served by</th>
              <th className="number result">Result</th>
            </tr>
          </thead>
          <tbody>
            {calls.toReversed().map((call, age) => (
              <CallRow key={age} call={call} />
            ))}
          </tbody>
        </table>
      )}
    </Panel>
  );
}
