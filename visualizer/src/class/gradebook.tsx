// SPDX-License-Identifier: BSD-2-Clause
// Every student's score in every released lab, as it changes.
import { useMemo, useState, type FormEvent } from 'react';
import type { Gradebook, GradebookRow } from '../../../backend/src/hosting/api.ts';
import { counted } from '../../../trace/src/views/format.ts';
import { hashOf } from '../address.ts';
import { useMe } from '../identity.ts';
import { Problem, useAction } from '../parts/loaded.tsx';
import { Panel } from '../parts/panel.tsx';
import { saveAs } from '../save-as.ts';
import { request } from '../server.ts';
import { Grid } from './grid.tsx';
import { usePaged } from './paged.tsx';

const REMARKS: Record<string, string> = {
  'no submission': 'none',
  waiting: 'grading',
  'fault of the kit': 'fault',
  'written part not marked': 'to mark',
  overridden: 'set',
  'did not compile': 'no build',
  'missing file': 'half',
};

const UNSCORED = ['waiting', 'fault of the kit', 'written part not marked'];

const names = new Intl.Collator(undefined, { numeric: true });

function Cell({
  cell: [score, status, daysLate],
  href,
}: {
  cell: GradebookRow['cells'][number];
  href: string;
}) {
  const remarks = [REMARKS[status], daysLate > 0 && `${daysLate} d late`]
    .filter(Boolean)
    .join(', ');
  return (
    <td>
      <a href={href} title={status}>
        {status !== 'no submission' && score}{' '}
        {remarks && (
          <small className={status === 'fault of the kit' ? 'alarm' : 'muted'}>{remarks}</small>
        )}
      </a>
    </td>
  );
}

function Export({ labs, rows }: Pick<Gradebook, 'labs' | 'rows'>) {
  const [act, problem] = useAction();
  function save(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const { lab = '', format = '' } = Object.fromEntries(
      new FormData(event.currentTarget),
    ) as Record<string, string>;
    act(async () => {
      const response = await request('api/staff/sheet', undefined, { format, ...(lab && { lab }) });
      saveAs(`${lab || 'gradebook'}-${format}.csv`, await response.blob());
      const exported = labs.map(({ id, counts }) => (lab ? id === lab : counts));
      const open = rows.filter(({ cells }) =>
        cells.some(([, status], at) => exported[at] && UNSCORED.includes(status)),
      );
      if (open.length > 0)
        throw new Error(
          `With no score yet, and so ${format === 'plain' ? 'blank' : 'left out'}: ${counted(open.length, 'student')}, such as ${open[0]?.id}.`,
        );
    });
  }
  return (
    <form className="group" onSubmit={save}>
      <Problem text={problem} />
      <select name="lab" aria-label="What to export">
        <option value="">Labs that are due</option>
        {labs.map(({ id }) => (
          <option key={id}>{id}</option>
        ))}
      </select>
      <select name="format" aria-label="Format">
        <option value="plain">Plain CSV</option>
        <option value="canvas">Canvas</option>
        <option value="moodle">Moodle</option>
      </select>
      <button type="submit">Export</button>
    </form>
  );
}

export function GradebookView({
  book: { labs, rows, live },
  chosen,
}: {
  book: Gradebook;
  chosen: number;
}) {
  const me = useMe();
  const [order, setOrder] = useState<'name' | 'id' | 'total' | number>('name');
  const sorted = useMemo(() => {
    const scoreOf = (row: GradebookRow): number =>
      (typeof order === 'number' ? row.cells[order]?.[0] : row.total) ?? -1;
    return rows.toSorted((a, b) =>
      order === 'name' || order === 'id'
        ? names.compare(a[order], b[order])
        : scoreOf(a) - scoreOf(b),
    );
  }, [rows, order]);
  const { shown, controls } = usePaged(sorted);
  const heading = (label: string, by: typeof order) => (
    <button
      type="button"
      className="link"
      title="Sort by this, the lowest first"
      aria-pressed={order === by}
      onClick={() => setOrder(by)}
    >
      {label}
    </button>
  );
  const columns = [
    heading('Name', 'name'),
    heading('Id', 'id'),
    ...labs.map(({ id, most, counts }, index) =>
      heading(`${id} /${most}${counts ? '' : ', not due'}`, index),
    ),
    'Slip days',
    heading('Total %', 'total'),
  ];

  return (
    <Panel
      name="gradebook"
      title="Gradebook"
      head={controls}
      note={me?.role === 'instructor' && <Export labs={labs} rows={rows} />}
    >
      <Grid columns={columns}>
        {shown.map(({ number, id, name, cells, slipDays, total }) => {
          const linkTo = (lab?: string): string =>
            hashOf({ view: 'class', student: String(number), lab });
          return (
            <tr key={number} className={number === chosen ? 'current' : undefined}>
              <td>
                <a href={linkTo()}>{name || id}</a>{' '}
                {live.includes(number) && <span className="tag enclave">live</span>}
              </td>
              <td>{id}</td>
              {cells.map((cell, index) => (
                <Cell key={index} cell={cell} href={linkTo(labs[index]?.id)} />
              ))}
              <td>{slipDays}</td>
              <td>{total}</td>
            </tr>
          );
        })}
      </Grid>
    </Panel>
  );
}
