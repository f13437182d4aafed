// SPDX-License-Identifier: BSD-2-Clause
// What a change would do to the gradebook.
import type { Difference } from '../../../backend/src/hosting/api.ts';
import { Grid } from './grid.tsx';

export function Differences({ differences }: { differences: Difference[] }) {
  if (differences.length === 0) return <p>No score changes.</p>;
  return (
    <Grid columns={['Student', 'Lab', 'Now', 'After']}>
      {differences.map(({ number, id, name, lab, before, after }) => (
        <tr key={`${number} ${lab}`}>
          <td>
            {name} <span className="muted">{id}</span>
          </td>
          <td>{lab}</td>
          <td>{before}</td>
          <td>
            <b>{after}</b>
          </td>
        </tr>
      ))}
    </Grid>
  );
}
