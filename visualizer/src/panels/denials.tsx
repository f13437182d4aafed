// SPDX-License-Identifier: BSD-2-Clause
// What the hardware refused, newest first.
import type { MachineState } from '../../../trace/src/state.ts';
import type { Denial } from '../../../trace/src/state/denials.ts';
import { explainDenial } from '../explain.ts';
import { formatCount, formatMoment } from '../format.ts';
import { Empty, Panel } from './panel.tsx';

function DenialText({ denial }: { denial: Denial }) {
  const { time, hart, mode, pa, pc, reason } = denial;
  return (
    <div className="denial">
      <p>
        <strong className="alarm">Denied by the hardware.</strong> {explainDenial(denial)}
      </p>
      <p className="muted">
        At {formatMoment(time)} · hart {hart} in {mode}-mode · {reason} · physical <code>{pa}</code>{' '}
        · PC <code>{pc}</code>
      </p>
    </div>
  );
}

export function Denials({ state: { denials, counts } }: { state: MachineState }) {
  const [newest, ...older] = denials.toReversed();
  return (
    <Panel
      name={newest ? 'denials raised' : 'denials'}
      title="Denials"
      note={`${formatCount(counts.denials)} in all`}
    >
      <div aria-live="polite">{newest && <DenialText key={newest.seq} denial={newest} />}</div>
      {older.map((denial) => (
        <DenialText key={denial.seq} denial={denial} />
      ))}
      {!newest && (
        <Empty>
          Nothing has been refused. Start an enclave, then try to read it with{' '}
          <code>desc-peek PID</code>.
        </Empty>
      )}
    </Panel>
  );
}
