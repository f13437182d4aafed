// SPDX-License-Identifier: BSD-2-Clause
// The lab's picture: the call at the cursor, above the calls that led up to it.
import type { LabView, PictureProps } from '../../../visualizer/src/views/lab-view.ts';
import { Exchange } from './exchange.tsx';
import { Strip } from './strip.tsx';
import { TOPICS, trafficOf } from './traffic.ts';

function Picture({ notes, history, seek }: PictureProps) {
  const traffic = trafficOf(notes);
  const call = traffic.at(-1);
  if (!call) return <p className="muted">No call has been made yet. Press “Next note”.</p>;
  const calls = traffic.filter(({ enclave }) => enclave === call.enclave);
  return (
    <svg
      viewBox="0 0 780 262"
      role="img"
      aria-label={`The mailbox of enclave ${call.enclave}, at call ${calls.length}`}
      style={{ width: '100%', height: '100%', minHeight: 0, fill: 'var(--text)' }}
    >
      <Exchange call={call} number={calls.length} />
      <Strip calls={calls} history={history} seek={seek} />
    </svg>
  );
}

export default { name: 'Mailbox traffic', topics: TOPICS, Picture } satisfies LabView;
