// SPDX-License-Identifier: BSD-2-Clause
// The bar at the top: the machine's phase, the key to the colours, and Restart.
import type { MachineState } from '../../trace/src/state.ts';
import { counted, formatSize } from './format.ts';
import type { View } from './live-store.ts';

const PHASES: Record<View['status']['phase'], string> = {
  connecting: 'Connecting',
  booting: 'Booting',
  running: 'Running',
  ended: 'Stopped',
  disconnected: 'Disconnected',
};

interface Props {
  status: View['status'];
  state: MachineState;
  onRestart: () => void;
}

export function Header({ status, state: { board, counts }, onRestart }: Props) {
  return (
    <header className="bar">
      <h1>
        DESC <span>lab kit</span>
      </h1>
      <p role="status" className={`phase ${status.phase}`}>
        {PHASES[status.phase]}
      </p>
      <p className="summary muted">
        {board &&
          `${counted(board.harts, 'hart')} · ${formatSize(board.poolSize)} pool · ${counted(counts.events, 'event')}`}
        {counts.malformed > 0 && <strong className="alarm"> · {counts.malformed} malformed</strong>}
      </p>
      <ul className="key" aria-label="Colours">
        <li className="chip enclave">Enclave</li>
        <li className="chip manager">Manager</li>
        <li className="chip linux">Linux</li>
        <li className="chip process">Linux process</li>
      </ul>
      <button type="button" onClick={onRestart} disabled={status.phase === 'disconnected'}>
        Restart
      </button>
    </header>
  );
}
