// SPDX-License-Identifier: BSD-2-Clause
// Says who is looking on at this machine, or whose machine it is.
import type { StudentView } from '../../../backend/src/hosting/api.ts';
import { hashOf, watched } from '../address.ts';
import type { Live } from '../machine/live.ts';
import { useLoaded } from '../parts/loaded.tsx';
import { useStore } from '../store.ts';

export function Watchers({ live }: { live: Live }) {
  useStore(live);
  const { value: student } = useLoaded<StudentView>(
    watched === null ? undefined : `api/staff/students/${encodeURIComponent(watched)}`,
  );
  if (watched !== null)
    return (
      <div className="notice watching" role="status">
        <p>
          This is the machine of {student?.name || student?.id}, who can see that you are watching.
          You can change nothing.
        </p>
        <a href={location.pathname + hashOf({ view: 'class', student: watched })}>Stop watching</a>
      </div>
    );
  if (live.watchers.length === 0) return null;
  return (
    <div className="notice watching" role="alert">
      <p>
        Watching your machine: {live.watchers.join(', ')}. They see your terminal, and cannot type.
      </p>
    </div>
  );
}
