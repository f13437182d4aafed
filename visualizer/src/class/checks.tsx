// SPDX-License-Identifier: BSD-2-Clause
// Which checks the class fails most, as bars.
import type { CheckFailures } from '../../../backend/src/hosting/api.ts';
import { counted } from '../../../trace/src/views/format.ts';
import { always, Loaded, useLoaded } from '../parts/loaded.tsx';
import { Panel } from '../parts/panel.tsx';
import { Grid } from './grid.tsx';

const Bar = ({ failed, of, kind }: { failed: number; of: number; kind: string }) => (
  <td className={`failing ${kind}`}>
    <span className="track">
      <span style={{ width: `${(100 * failed) / of}%` }} />
    </span>
    {failed} <span className="muted">({Math.round((100 * failed) / of)}%)</span>
  </td>
);

export function Checks({ lab }: { lab: string }) {
  const failures = useLoaded<CheckFailures>(`api/staff/checks/${lab}`, { again: always });
  const note = (
    <span className="muted">
      Of {counted(failures.value?.students ?? 0, 'student')} with a score
    </span>
  );
  return (
    <Panel name="chart" title="Who fails each check" note={note}>
      <Loaded from={failures}>
        {({ students, checks }) =>
          students > 0 && (
            <Grid columns={['Check', 'In their latest submission', 'In their first']}>
              {checks.map(({ name, first, last }) => (
                <tr key={name}>
                  <td>{name}</td>
                  <Bar failed={last} of={students} kind="latest" />
                  <Bar failed={first} of={students} kind="first" />
                </tr>
              ))}
            </Grid>
          )
        }
      </Loaded>
    </Panel>
  );
}
