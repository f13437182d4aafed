// SPDX-License-Identifier: BSD-2-Clause
// Grades a lab's submissions again, and shows what that would change before anything does.
import type { Regrade } from '../../../backend/src/hosting/api.ts';
import { Loaded, Problem, useAction, useLoaded } from '../parts/loaded.tsx';
import { Panel } from '../parts/panel.tsx';
import { post } from '../server.ts';
import { Differences } from './differences.tsx';

const isRunning = ({ waiting, faults }: Regrade): boolean => waiting + faults > 0;

export function RegradeView({ lab }: { lab: string }) {
  const path = `api/staff/regrades/${lab}`;
  const regrade = useLoaded<Regrade>(path, { again: isRunning });
  const [act, problem] = useAction();
  const previewed = String((regrade.value?.submissions ?? 0) - (regrade.value?.faults ?? 0));
  const button = (label: string, action: string, look = '') => (
    <button
      type="button"
      className={look}
      onClick={() =>
        act(() => post(path + action, undefined, { previewed }).finally(regrade.reload))
      }
    >
      {label}
    </button>
  );
  return (
    <Panel name="" title="Regrade">
      <div className="stack">
        <p>
          A regrade runs the checks as they now are on each submission, with its own secrets. New
          submissions go first, and no score changes until you apply it.
        </p>
        <Problem text={problem} />
        <Loaded from={regrade}>
          {({ submissions, waiting, faults, differences }) =>
            submissions === 0 ? (
              <p>{button('Regrade every submission', '', 'primary')}</p>
            ) : (
              <>
                <p role="status">
                  Regraded: {submissions - waiting - faults} of {submissions}.
                  {faults > 0 && ` The kit failed on ${faults}, which would keep their grades.`}
                </p>
                <div className="group">
                  {differences && button('Apply', '/apply', 'primary')}
                  {button('Discard', '/discard')}
                </div>
                {differences && <Differences differences={differences} />}
              </>
            )
          }
        </Loaded>
      </div>
    </Panel>
  );
}
