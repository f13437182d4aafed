// SPDX-License-Identifier: BSD-2-Clause
// What staff have done, newest first.
import type { LogEntry } from '../../../backend/src/hosting/api.ts';
import { useMe } from '../identity.ts';
import { Problem, useAction, useLoaded } from '../parts/loaded.tsx';
import { Panel } from '../parts/panel.tsx';
import { requestJson } from '../server.ts';
import { Grid } from './grid.tsx';

const PATH = 'api/staff/log';

export function Log() {
  const me = useMe();
  const log = useLoaded<LogEntry[]>(PATH);
  const [act, problem] = useAction();
  const entries = log.value ?? [];
  const clock = new Intl.DateTimeFormat('sv', {
    timeZone: me?.zone,
    dateStyle: 'short',
    timeStyle: 'medium',
  });
  async function older(): Promise<void> {
    const more = await requestJson<LogEntry[]>(PATH, undefined, {
      before: String(entries.at(-1)?.number),
    });
    if (more.length === 0) throw new Error('There is no older entry.');
    log.set([...entries, ...more]);
  }
  return (
    <Panel name="log" title="Log">
      <Grid columns={[`When, in ${me?.zone}`, 'Who', 'About', 'Lab', 'What']}>
        {entries.map(({ number, time, actor, student, lab, what }) => (
          <tr key={number}>
            {[clock.format(time), actor, student, lab, what].map((cell, index) => (
              <td key={index}>{cell}</td>
            ))}
          </tr>
        ))}
      </Grid>
      <button type="button" onClick={() => act(older)}>
        Show older entries
      </button>
      <Problem text={problem || log.problem} />
    </Panel>
  );
}
