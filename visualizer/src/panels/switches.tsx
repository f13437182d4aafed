// SPDX-License-Identifier: BSD-2-Clause
// Each hart's mode now, and its last switches as steps across a lane for each mode.
import { useState } from 'react';
import type { MachineState } from '../../../trace/src/state.ts';
import type { Hart, Switch } from '../../../trace/src/state/harts.ts';
import { actorOf } from '../actors.ts';
import { counted, formatCount } from '../format.ts';
import { Empty, Panel } from './panel.tsx';

const LANES = ['U', 'S', 'M'] as const;

/** Short enough for a step. */
const CAUSES: Record<Switch['cause'], string> = {
  mret: 'mret',
  sret: 'sret',
  'system-call': 'syscall',
  'sbi-call': 'SBI',
  timer: 'timer',
  'software-interrupt': 'IPI',
  'device-interrupt': 'device',
  'page-fault': 'page',
  'access-fault': 'access',
  'illegal-instruction': 'illegal',
  breakpoint: 'break',
  other: 'other',
};

function Step({ event: { from, to, cause, enclave, pc } }: { event: Switch }) {
  const { style, name } = actorOf(to, enclave);
  const description = `${from} to ${to} (${name}): ${cause}, at ${pc}`;
  return (
    <li className={`step from-${from} to-${to}`} title={description} aria-label={description}>
      <span className={`chip ${style}`}>{style === 'enclave' ? `E${enclave}` : CAUSES[cause]}</span>
    </li>
  );
}

function HartRow({ hart, index, switches }: { hart: Hart; index: number; switches: Switch[] }) {
  const { style, name } = actorOf(hart.mode, hart.enclave);
  const byMode = LANES.map((mode) => `${formatCount(hart.switchesTo[mode])} to ${mode}`).join(', ');
  return (
    <div className="hart-row" role="group" aria-label={`Hart ${index}`}>
      <div className="hart-now">
        <h3>Hart {index}</h3>
        <span className={`chip ${style}`}>
          {hart.mode} · {name}
        </span>
        <span className="muted" title={byMode}>
          {counted(hart.switchCount, 'switch', 'switches')}
        </span>
      </div>
      <div className="lane-names muted" aria-hidden="true">
        {LANES.map((mode) => (
          <span key={mode}>{mode}</span>
        ))}
      </div>
      <ol className="strip" aria-label="Switches, newest first">
        {switches.toReversed().map((event, age) => (
          <Step key={age} event={event} />
        ))}
      </ol>
    </div>
  );
}

export function Switches({ state }: { state: MachineState }) {
  const [enclavesOnly, setEnclavesOnly] = useState(false);
  const note = (
    <>
      <span>Newest on the right</span>
      <label>
        <input
          type="checkbox"
          checked={enclavesOnly}
          onChange={({ target }) => setEnclavesOnly(target.checked)}
        />
        Enclaves only
      </label>
    </>
  );
  return (
    <Panel name="switches" title="Mode switches" note={note}>
      {state.harts.length === 0 && <Empty>No hart has started.</Empty>}
      {state.harts.map((hart, index) => (
        <HartRow
          key={index}
          hart={hart}
          index={index}
          switches={enclavesOnly ? hart.enclaveSwitches : hart.switches}
        />
      ))}
    </Panel>
  );
}
